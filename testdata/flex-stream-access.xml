<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <FlexStream id="Totals" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      double total := 0;
      typeof(Quotes) quote := Quotes_stream[[ symbol = Trades.symbol; | ]];
      typeof(Trades) twin := Trades_stream{[ | qty = Trades.qty; ]};
      for (t in Trades_stream where symbol = Trades.symbol, qty = 100) total := total + t.price;
      for (q in Quotes) total := total + q.bid;
      for (mine in Totals_stream) total := total + mine.total;
      resetIterator(Quotes_iterator);
      setSearch(Quotes_iterator, symbol, Trades.symbol);
      setRange(Trades_iterator, price, 1, 2.5);
      Quotes := getNext(Quotes_iterator);
      if (not isnull(Trades_old)) total := total - Trades_old.price;
      output setOpcode([ id = Trades.id; | total = total + quote.bid + twin.price + Trades.rowid; ], upsert);
    ]]></Method>
    <Timer interval="90"><![CDATA[
      typeof(getIterator(Trades_stream)) rows := getIterator(Trades_stream);
      typeof(Trades) row := getNext(rows);
      deleteIterator(rows);
      if (not isnull(row)) output setOpcode([ id = row.id; | ], safedelete);
    ]]></Timer>
  </FlexStream>
</Platform>
