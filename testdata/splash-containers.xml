<Platform version="3.0">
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
      dictionary(string, vector(double)) history;
      dictionary(typeof(Trades), int32) seen;
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      vector(double) prices := history[Trades.symbol];
      double total := 0;
      if (isnull(prices)) {
        prices := new vector(double);
        history[Trades.symbol] := prices;
      }
      push_back(prices, Trades.qty);
      if (size(prices) > 5) resize(prices, 5);
      prices[0] := Trades.price;
      for (price in prices) total := total + price;
      seen[Trades] := Trades.qty > 0;
      for (trade in seen) if (seen[trade] = 0) total := total - trade.price;
      if (not empty(history) and Trades.qty = 0) remove(history, Trades.symbol);
      if (Trades.id < 0) clear(seen);
      output setOpcode([ id = Trades.id; | total = total + size(history[Trades.symbol]); ], upsert);
    ]]></Method>
  </FlexStream>
</Platform>
