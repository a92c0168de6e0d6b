<Platform version="3.0">
  <Global><![CDATA[
    int32 limit := 5;
    int32 capped(int32 qty) { return min(qty, limit); }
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
      eventCache(Trades[qty], qty desc) cache;
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      typeof(Trades) before := Trades_old;
      double total := 0; // qty stays in a comment
      for (t in Trades_stream where qty = Trades.qty) total := total + capped(t.qty);
      for (mine in Totals_stream) print('Trades.qty stays in a string');
      setSearch(Trades_iterator, qty, 1);
      output [ id = Trades.id; | total = total + before.qty + sum(cache.qty); ];
    ]]></Method>
  </FlexStream>
  <PatternStream id="Pairs" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades[qty=n] as a, Trades[qty=n] as b on a fby b output [ id = a.qty; | total = n; ];
    ]]></Pattern>
  </PatternStream>
</Platform>
