<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds depth, best prices and trade statistics from an exchange's order-by-order feed. -->
<Platform name="OrderBook" version="3.0" moneyPrecision="6">
  <Global><![CDATA[
    int32 depth := 5; // levels shown on each side

    double midOf(double bid, double ask) { return (bid + ask) / 2; }

    // Null for a one-sided book.
    double spreadInBps(double bid, double ask) {
      if (bid > 0 and ask > 0) return 10000 * (ask - bid) / midOf(bid, ask);
      return null;
    }
  ]]></Global>

  <DataLocation id="capture" type="xml_in">
    <LocationParam name="dir" value="/data/capture"/>
    <LocationParam name="matchStreamName" value="true"/>
  </DataLocation>

  <Store id="books" kind="memory" index="hash"/>
  <Store id="stats" kind="memory"/>
  <Store id="transient" kind="stateless"/>

  <!-- Resting orders. A partial fill is an update, and a full fill or a cancel is a delete. -->
  <SourceStream id="Orders" store="books">
    <InConnection name="OrderReplay" location="capture">
      <ConnectionParam name="file" value="orders.xml"/>
    </InConnection>
    <Column name="orderId" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="side" datatype="string"/>
    <Column name="price" datatype="double"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <!-- The tape has no ids of its own. A quarter of an hour is all that the screens show. -->
  <SourceStream id="Prints" store="stats" insertOnly="true">
    <InputWindow type="time" value="900"/>
    <Column name="printId" datatype="int64" key="true" autogen="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="price" datatype="double"/>
    <Column name="qty" datatype="int32"/>
    <Column name="fee" datatype="money"/>
  </SourceStream>

  <!-- Each gateway reports every five seconds. 'missed' counts the reports that it owes. -->
  <SourceStream id="Gateways" store="stats" expiryField="missed" expiryTime="5" expiryMaxValue="3">
    <Column name="gateway" datatype="string" key="true"/>
    <Column name="venue" datatype="string"/>
    <Column name="missed" datatype="int32"/>
  </SourceStream>

  <FilterStream id="SilentGateways" istream="Gateways" store="stats">
    <FilterExpression>Gateways.missed >= 2</FilterExpression>
  </FilterStream>

  <!-- Market orders have no price, and never rest. -->
  <FilterStream id="LimitOrders" istream="Orders" store="transient">
    <FilterExpression>Orders.price > 0 and Orders.qty > 0</FilterExpression>
  </FilterStream>

  <AggregateStream id="Levels" istream="LimitOrders" store="books">
    <ColumnExpression name="symbol" key="true">LimitOrders.symbol</ColumnExpression>
    <ColumnExpression name="side" key="true">LimitOrders.side</ColumnExpression>
    <ColumnExpression name="price" key="true">LimitOrders.price</ColumnExpression>
    <ColumnExpression name="qty">sum(LimitOrders.qty)</ColumnExpression>
    <ColumnExpression name="orders">count(LimitOrders.orderId)</ColumnExpression>
  </AggregateStream>

  <FilterStream id="Bids" istream="Levels" store="books">
    <FilterExpression>Levels.side = 'B'</FilterExpression>
  </FilterStream>

  <FilterStream id="Asks" istream="Levels" store="books">
    <FilterExpression>Levels.side = 'S'</FilterExpression>
  </FilterStream>

  <!-- The ladder on the traders' screens. Level 0 is the best price. -->
  <FlexStream id="Ladder" istream="Bids Asks" store="books">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="side" datatype="string" key="true"/>
    <Column name="level" datatype="int32" key="true"/>
    <Column name="price" datatype="double"/>
    <Column name="qty" datatype="int32"/>
    <Local><![CDATA[
      eventCache(Bids[symbol], coalesce, price desc) bidLevels;
      eventCache(Asks[symbol], coalesce, price asc) askLevels;

      // A level with no price is one that the book no longer reaches.
      typeof(Ladder) rung(string symbol, string side, int32 level, double price, int32 qty) {
        typeof(Ladder) result := [ symbol = symbol; side = side; level = level; | price = price; qty = qty; ];
        if (isnull(price)) return setOpcode(result, safedelete);
        return setOpcode(result, upsert);
      }
    ]]></Local>
    <Method name="onBid" stream="Bids"><![CDATA[{
      int32 i := 0;
      while (i < depth) {
        output rung(Bids.symbol, 'B', i, nth(i, bidLevels.price), nth(i, bidLevels.qty));
        i++;
      }
    }]]></Method>
    <Method name="onAsk" stream="Asks"><![CDATA[{
      int32 i := 0;
      while (i < depth) {
        output rung(Asks.symbol, 'S', i, nth(i, askLevels.price), nth(i, askLevels.qty));
        i++;
      }
    }]]></Method>
  </FlexStream>

  <AggregateStream id="BestBid" istream="Bids" store="books">
    <GroupOrder ascend="false">Bids.price</GroupOrder>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
    <ColumnExpression name="price">first(Bids.price)</ColumnExpression>
    <ColumnExpression name="qty">first(Bids.qty)</ColumnExpression>
  </AggregateStream>

  <AggregateStream id="BestAsk" istream="Asks" store="books">
    <GroupOrder ascend="true">Asks.price</GroupOrder>
    <ColumnExpression name="symbol" key="true">Asks.symbol</ColumnExpression>
    <ColumnExpression name="price">first(Asks.price)</ColumnExpression>
    <ColumnExpression name="qty">first(Asks.qty)</ColumnExpression>
  </AggregateStream>

  <!-- How much a seller could hit without going past the third level. -->
  <AggregateStream id="NearBids" istream="Bids" store="books">
    <Group>
      <GroupOrder ascend="false">Bids.price</GroupOrder>
      <GroupFilter>rank() &lt; 3</GroupFilter>
    </Group>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Bids.qty)</ColumnExpression>
    <ColumnExpression name="lowest">min(Bids.price)</ColumnExpression>
  </AggregateStream>

  <JoinStream id="Touch" istream="BestBid BestAsk" store="books">
    <Join table1="BestBid" table2="BestAsk" type="fullouter" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">firstnonnull(BestBid.symbol, BestAsk.symbol)</ColumnExpression>
    <ColumnExpression name="bid">BestBid.price</ColumnExpression>
    <ColumnExpression name="bidQty">BestBid.qty</ColumnExpression>
    <ColumnExpression name="ask">BestAsk.price</ColumnExpression>
    <ColumnExpression name="askQty">BestAsk.qty</ColumnExpression>
  </JoinStream>

  <ExtendStream id="Quotes" istream="Touch" store="books">
    <ColumnExpression name="mid">midOf(Touch.bid, Touch.ask)</ColumnExpression>
    <ColumnExpression name="spread">spreadInBps(Touch.bid, Touch.ask)</ColumnExpression>
    <!-- Outside an auction, this means that we have lost a message. -->
    <ColumnExpression name="crossed">Touch.bid >= Touch.ask</ColumnExpression>
  </ExtendStream>

  <!-- Conflates quotes for the branch offices: one update a second for each symbol. -->
  <FlexStream id="SlowQuotes" istream="Quotes" store="stats">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
    <Column name="ask" datatype="double"/>
    <Local>dictionary(string, typeof(Quotes)) pending;</Local>
    <Method name="onQuote" stream="Quotes"><![CDATA[{
      switch (getOpcode(Quotes)) {
        case delete:
          // A withdrawn quote must not linger until the next pulse.
          remove(pending, Quotes.symbol);
          output setOpcode([ symbol = Quotes.symbol; | ], safedelete);
          break;
        default:
          pending[Quotes.symbol] := Quotes;
      }
    }]]></Method>
    <Timer interval="1"><![CDATA[{
      for (symbol in pending) {
        typeof(Quotes) quote := pending[symbol];
        output setOpcode([ symbol = symbol; | bid = quote.bid; ask = quote.ask; ], upsert);
      }
      clear(pending);
    }]]></Timer>
  </FlexStream>

  <FilterStream id="Fills" istream="Prints" store="stats">
    <FilterExpression>Prints.qty > 0 and Prints.price > 0</FilterExpression>
  </FilterStream>

  <AggregateStream id="MinuteStats" istream="Fills" store="stats">
    <InputWindow stream="Fills" type="time" value="60"/>
    <ColumnExpression name="symbol" key="true">Fills.symbol</ColumnExpression>
    <ColumnExpression name="high">max(Fills.price)</ColumnExpression>
    <ColumnExpression name="low">min(Fills.price)</ColumnExpression>
    <ColumnExpression name="volume">sum(Fills.qty)</ColumnExpression>
    <ColumnExpression name="average">sum(Fills.price * Fills.qty) / sum(Fills.qty)</ColumnExpression>
    <ColumnExpression name="fees">sum(Fills.fee)</ColumnExpression>
  </AggregateStream>

  <CopyStream id="Ticker" istream="Fills" store="stats">
    <InputWindow type="records" value="20" slack="5"/>
  </CopyStream>

  <JoinStream id="TickerWithMid" istream="Ticker Quotes" store="stats">
    <Join table1="Ticker" table2="Quotes" type="leftouter" constraints="symbol=symbol"/>
    <ColumnExpression name="printId" key="true">Ticker.printId</ColumnExpression>
    <ColumnExpression name="symbol">Ticker.symbol</ColumnExpression>
    <ColumnExpression name="price">Ticker.price</ColumnExpression>
    <ColumnExpression name="drift">Quotes.mid - Ticker.price</ColumnExpression>
  </JoinStream>

  <!-- The web front end wants one string for a key. -->
  <ComputeStream id="WebLadder" istream="Ladder" store="stats" permitKeyChange="true">
    <ColumnExpression name="cell" key="true">
      concat(Ladder.symbol, '/', Ladder.side, '/', string(Ladder.level))
    </ColumnExpression>
    <ColumnExpression name="notional">Ladder.price * Ladder.qty</ColumnExpression>
  </ComputeStream>
</Platform>
