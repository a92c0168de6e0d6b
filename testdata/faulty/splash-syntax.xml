<Platform version="3.0">
  <Global><![CDATA[
    int32 good := 1;
    int32 bad := ;
    int32 alsoGood := 2;
  ]]></Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FlexStream id="Totals" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      {
        int32 i := 0
        i := 1;
        for (i := 0; i < 3; i++) { print('x'); }
        if (i == 1) i := 2; else i := 3;
        output [ id = i; | total = good + alsoGood + bad; ];
      }
    ]]></Method>
  </FlexStream>
</Platform>
