<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <SourceStream id="Fees" store="Mian">
    <Column name="id" datatype="int23" key="true"/>
    <Column name="fee" datatype="money"/>
  </SourceStream>

  <CopyStream id="Mirror" istream="Trade" store="Main"/>

  <ComputeStream id="Amounts" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="a">Trades.pirce</ColumnExpression>
    <ColumnExpression name="b">Trdes.qty</ColumnExpression>
    <ColumnExpression name="c">sqr(Trades.price)</ColumnExpression>
    <ColumnExpression name="d">prices</ColumnExpression>
  </ComputeStream>
</Platform>
