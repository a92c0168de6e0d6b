<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <FlexStream id="Totals" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="a" stream="Trade">{ }</Method>
    <Method name="b" stream="Quotes">{ }</Method>
    <Method name="c" stream="Quotes">{ }</Method>
  </FlexStream>
  <FlexStream id="Timed" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Timer interval="0">{ }</Timer>
  </FlexStream>
  <Store id="none" kind="stateless"/>
  <SourceStream id="Ticks" store="none">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <FlexStream id="Walker" istream="Ticks" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Ticks"><![CDATA[
      for (t in Ticks_stream) print(t.symbol);
    ]]></Method>
  </FlexStream>
</Platform>
