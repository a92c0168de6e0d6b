<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <AggregateStream id="Sums" istream="Trades" store="Main">
    <ColumnExpression name="one" key="true">1</ColumnExpression>
    <ColumnExpression name="totals">sum_map(map{Trades.symbol: Trades.qty})</ColumnExpression>
  </AggregateStream>
</Platform>
