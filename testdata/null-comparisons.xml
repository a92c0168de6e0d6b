<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <FilterStream id="Plain" istream="Trades" store="Main">
    <FilterExpression>Trades.qty > 0 and Trades.price != 0</FilterExpression>
  </FilterStream>

  <FilterStream id="Negated" istream="Trades" store="Main">
    <FilterExpression>not (Trades.symbol in ('IBM', 'SAP') or Trades.qty = 0)</FilterExpression>
  </FilterStream>

  <FilterStream id="ByNumber" istream="Trades" store="Main">
    <FilterExpression>Trades.qty and not isnull(Trades.price)</FilterExpression>
  </FilterStream>

  <ComputeStream id="Flags" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="large">Trades.qty > 100</ColumnExpression>
    <ColumnExpression name="early">Trades.id &lt; 10</ColumnExpression>
    <ColumnExpression name="small">not (Trades.qty > 100)</ColumnExpression>
    <ColumnExpression name="twice">not (not (Trades.qty > 100))</ColumnExpression>
    <ColumnExpression name="score">(Trades.qty > 100) + (Trades.price > 5)</ColumnExpression>
    <ColumnExpression name="mixed">Trades.price > 5 and Trades.qty</ColumnExpression>
    <ColumnExpression name="none">Trades.qty = null</ColumnExpression>
  </ComputeStream>
</Platform>
