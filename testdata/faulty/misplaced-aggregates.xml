<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <FilterStream id="Above" istream="Trades" store="Main">
    <FilterExpression>Trades.price > avg(Trades.price)</FilterExpression>
  </FilterStream>

  <AggregateStream id="Nested" istream="Trades" store="Main">
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="most" key="true">max(Trades.qty)</ColumnExpression>
    <ColumnExpression name="a">sum(max(Trades.qty))</ColumnExpression>
    <ColumnExpression name="b">rank()</ColumnExpression>
  </AggregateStream>
</Platform>
