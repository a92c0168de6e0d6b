<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Wrong" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="a">Trades.qty = 'ten'</ColumnExpression>
    <ColumnExpression name="b">sqrt(Trades.symbol)</ColumnExpression>
    <ColumnExpression name="c">substr(Trades.symbol)</ColumnExpression>
    <ColumnExpression name="d">null</ColumnExpression>
    <ColumnExpression name="e">Trades.qty := 0</ColumnExpression>
  </ComputeStream>

  <FilterStream id="ByText" istream="Trades" store="Main">
    <FilterExpression>Trades.symbol</FilterExpression>
  </FilterStream>
</Platform>
