<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <FilterStream id="Broken" istream="Trades" store="Main">
    <FilterExpression>Trades.qty ></FilterExpression>
  </FilterStream>

  <ComputeStream id="Mistyped" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="total">Trades.symbol * 2</ColumnExpression>
  </ComputeStream>

  <CopyStream id="Lost" istream="Nowhere" store="Main"/>

  <CopyStream id="BelowLost" istream="Lost" store="Main"/>

  <CopyStream id="Sound" istream="Trades" store="Main"/>
</Platform>
