<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <SourceStream id="Keyless" store="Main">
    <Column name="id" datatype="int32"/>
  </SourceStream>

  <ComputeStream id="Unkeyed" istream="Trades" store="Main">
    <ColumnExpression name="qty">Trades.qty</ColumnExpression>
  </ComputeStream>

  <ExtendStream id="Rekeyed" istream="Trades" store="Main">
    <ColumnExpression name="ref" key="true">Trades.id + 1</ColumnExpression>
  </ExtendStream>

  <ExtendStream id="Overwritten" istream="Trades" store="Main">
    <ColumnExpression name="id">Trades.id + 1</ColumnExpression>
  </ExtendStream>
</Platform>
