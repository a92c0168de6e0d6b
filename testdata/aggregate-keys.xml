<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <AggregateStream id="Overall" istream="Trades" store="Main">
    <ColumnExpression name="one" key="true">1</ColumnExpression>
    <ColumnExpression name="symbols">count(distinct Trades.symbol)</ColumnExpression>
  </AggregateStream>

  <AggregateStream id="Bands" istream="Trades" store="Main">
    <ColumnExpression name="label">Trades.symbol</ColumnExpression>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="large" key="true">Trades.qty > 100</ColumnExpression>
    <ColumnExpression name="price">Trades.price</ColumnExpression>
  </AggregateStream>
</Platform>
