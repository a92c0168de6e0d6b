<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="none" kind="stateless"/>
  <SourceStream id="Trades" store="none" insertOnly="true">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FlexStream id="Passed" istream="Trades" store="none">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      output [ id = Trades.id; | total = Trades.price; ];
    ]]></Method>
  </FlexStream>
  <FlexStream id="Held" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      output [ id = Trades.id; | total = Trades.price; ];
    ]]></Method>
  </FlexStream>
  <FlexStream id="Upserted" istream="Trades" store="none">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      output setOpcode([ id = Trades.qty; | total = Trades.price; ], upsert);
    ]]></Method>
  </FlexStream>
</Platform>
