<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FilterStream id="Large" istream="Trades" store="mem">
    <FilterExpression>isLarge(Trades.qty)</FilterExpression>
  </FilterStream>
  <Global><![CDATA[
    int32 isLarge(amount n) { return n > threshold; }
    typedef int32 amount;
    amount threshold := 1000;
    typeof(Trades) latest;
  ]]></Global>
</Platform>
