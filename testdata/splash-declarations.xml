<Platform version="3.0">
  <Global><![CDATA[
    typedef int64 counter;
    typedef [ int32 id; | string label; money fee; ] tagged;
    counter hits := 0, misses;
    tagged fallback := [ id = 0; | label = 'none'; fee = 0.25d; ];
    timestamp started;
    int32 isEven(int32 n) { if (n = 0) return 1; return isOdd(n - 1); }
    int32 isOdd(int32 n) { if (n = 0) return 0; return isEven(n - 1); }
    int32 isSmall(double x) { return x < 1; }
    string labelOf([ int32 id; | string label; ] r) { return r.label; }
    tagged tag(int32 n) { return [ id = n; | label = string(n) ]; }
    int32 touch() { hits++; }
  ]]></Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <ComputeStream id="Labels" istream="Trades" store="mem">
    <Local>typeof(Trades.qty) most := 0; int32 raise(int32 n) { if (n > most) most := n; return most; }</Local>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="label">labelOf(tag(Trades.qty))</ColumnExpression>
    <ColumnExpression name="most">(touch(); raise(Trades.qty))</ColumnExpression>
    <ColumnExpression name="even">isEven(Trades.id % 4)</ColumnExpression>
  </ComputeStream>
</Platform>
