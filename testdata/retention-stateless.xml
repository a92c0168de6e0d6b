<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="none" kind="stateless"/>
  <SourceStream id="Trades" store="none">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <CopyStream id="Latest" istream="Trades" store="mem"><InputWindow type="records" value="5" slack="1"/></CopyStream>
  <AggregateStream id="Summed" istream="Trades" store="mem">
    <InputWindow type="time" value="90"/>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Trades.qty)</ColumnExpression>
  </AggregateStream>
  <FlexStream id="Totals" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      for (t in Trades_stream) output setOpcode([ id = t.id; | total = t.price; ], upsert);
    ]]></Method>
    <InputWindow type="time" value="10"/>
  </FlexStream>
  <PatternStream id="Pairs" istream="Trades" store="mem">
    <InputWindow type="time" value="10"/>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Trades as b on a fby b output [ id = a.id; | ];
    ]]></Pattern>
  </PatternStream>
</Platform>
