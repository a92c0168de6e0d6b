<Platform version="3.0">
  <Global>string suffix := '.N';</Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="value" datatype="int32"/>
  </SourceStream>
  <AggregateStream id="Cheapest" istream="Trades" store="mem">
    <GroupFilter>rank() &lt; 1</GroupFilter>
    <GroupOrder>Trades.value / (abs(Trades.qty % 100) + 1)</GroupOrder>
    <GroupOrder>Trades.id</GroupOrder>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="id">min(Trades.id)</ColumnExpression>
  </AggregateStream>
  <SourceStream id="Lots" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="lot" datatype="int32"/>
  </SourceStream>
  <JoinStream id="Counted" istream="Trades Lots" store="mem">
    <Join table1="Trades" table2="Lots" type="inner" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="symbol" key="true">Trades.symbol + suffix</ColumnExpression>
    <ColumnExpression name="lots">Trades.qty / (abs(Lots.lot % 100) + 1)</ColumnExpression>
  </JoinStream>
</Platform>
