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
      eventCache(Trades) byKey;
      eventCache(Trades[symbol], coalesce, price desc, id asc) best;
      eventCache(Trades[], 30 seconds, 10 events, jump) lately;
      eventCache(Trades[symbol, qty], manual, nojump) chosen;
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      typeof(Trades) top := getCache(best, 0);
      if (Trades.qty > 0) insertCache(chosen, Trades);
      keyCache(best, Trades);
      expireCache(lately);
      if (cacheSize(chosen) > 3) deleteCache(chosen, 0);
      output setOpcode([ id = Trades.id; | total = nth(1, best.price) + avg(lately.price) + count(byKey.id) + top.qty ], upsert);
    ]]></Method>
  </FlexStream>
  <ComputeStream id="Moving" istream="Trades" store="mem">
    <Local>eventCache(Trades[symbol], 5 events) five;</Local>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="mean">avg(five.price)</ColumnExpression>
  </ComputeStream>
</Platform>
