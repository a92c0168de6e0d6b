<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <AggregateStream id="BestThree" istream="Trades" store="Main">
    <GroupOrder ascend="false">Trades.price</GroupOrder>
    <GroupFilter>rank() &lt; 3</GroupFilter>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="mean">avg(Trades.price)</ColumnExpression>
  </AggregateStream>

  <AggregateStream id="Largest" istream="Trades" store="Main">
    <Group>
      <GroupOrder ascend="false">Trades.qty * Trades.price</GroupOrder>
      <GroupOrder>Trades.id</GroupOrder>
    </Group>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="id">first(Trades.id)</ColumnExpression>
  </AggregateStream>
</Platform>
