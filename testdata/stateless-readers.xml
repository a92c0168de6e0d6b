<Platform version="3.0">
  <Store id="Passing" kind="stateless"/>

  <SourceStream id="Ticks" store="Passing">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <FilterStream id="Priced" istream="Ticks" store="Passing">
    <FilterExpression>Ticks.price > 0</FilterExpression>
  </FilterStream>

  <ComputeStream id="Cents" istream="Priced" store="Passing">
    <ColumnExpression name="id" key="true">Priced.id</ColumnExpression>
    <ColumnExpression name="cents">Priced.price * 100</ColumnExpression>
  </ComputeStream>

  <AggregateStream id="Highs" istream="Ticks" store="Passing">
    <ColumnExpression name="symbol" key="true">Ticks.symbol</ColumnExpression>
    <ColumnExpression name="high">max(Ticks.price)</ColumnExpression>
  </AggregateStream>
</Platform>
