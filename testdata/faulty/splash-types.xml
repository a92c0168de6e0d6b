<Platform version="3.0">
  <Global><![CDATA[
    typedef loop loop;
    int33 typo;
    int32 once, once;
    [ int32 a; | vector(int32) b; int32 a; ] nested;
    int32 one(int32 n) { return 'one'; }
    int32 one(int32 n) { return n; }
  ]]></Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FlexStream id="Totals" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Local><![CDATA[
      eventCache(Trades[symbl], prize desc) wrong;
      eventCache(Trades) cache;
      eventCache(Quotes) foreignInput;
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      vector(int32) numbers := new vector(string);
      dictionary(string, int32) counts;
      counts[1] := 'x';
      push_back(numbers, 'x');
      for (n in Trades.qty) one(1, 2);
      if (Trades.symbol) output 5;
      output [ id = 'x'; | total = Trades.prise; ];
      print(Trades.qty);
      print(string(sum(Trades.qty)), string(cache.qty));
    ]]></Method>
  </FlexStream>
</Platform>
