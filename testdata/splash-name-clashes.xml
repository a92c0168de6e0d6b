<Platform version="3.0">
  <Global><![CDATA[
    double price := 1.5;
    int32 sign(int32 n) { return n; }
    int32 window := 3;
    int32 keep(int32 rows) { return rows + window; }
  ]]></Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FilterStream id="Dear" istream="Trades" store="mem">
    <FilterExpression>Trades.price > price and sign(keep(Trades.qty)) > 1</FilterExpression>
  </FilterStream>
</Platform>
