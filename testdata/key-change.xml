<Platform version="3.0">
  <Store id="Main" kind="memory"/>
  <Store id="Passing" kind="stateless"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Permitted" istream="Trades" store="Passing" permitKeyChange="true">
    <ColumnExpression name="ref" key="true">string(Trades.id)</ColumnExpression>
    <ColumnExpression name="qty">Trades.qty</ColumnExpression>
  </ComputeStream>

  <ComputeStream id="Unpermitted" istream="Trades" store="Main">
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="qty">Trades.qty</ColumnExpression>
  </ComputeStream>
</Platform>
