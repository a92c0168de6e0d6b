<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Garbled" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="a">(Trades.qty + 1</ColumnExpression>
    <ColumnExpression name="b">'open</ColumnExpression>
    <ColumnExpression name="c">Trades.qty 2</ColumnExpression>
    <ColumnExpression name="d">case when 1 then 2</ColumnExpression>
    <ColumnExpression name="e">99999999999999999999</ColumnExpression>
  </ComputeStream>
</Platform>
