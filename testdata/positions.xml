<?xml version="1.0" encoding="UTF-8"?>
<!-- Intraday positions and P&L for the cash equities desks. Totals are in US dollars. -->
<Platform name="Positions" version="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:noNamespaceSchemaLocation="Platform.xsd">
  <Global><![CDATA[
    // Operations raise this on volatile days.
    double warningLevel := 0.8;

    // Bookings carry a side and a positive quantity.
    int64 signedQty(string side, int64 qty) {
      if (side = 'S') return -qty;
      return qty;
    }

    // Dollars have no row in FxRates. Any other missing rate gives null, never a wrong total.
    double toUsd(double amount, string currency, double rate) {
      if (currency = 'USD') return amount;
      return amount * rate;
    }
  ]]></Global>

  <StartUp comments="Static data must be in before the first booking.">
    <ConnectionGroup id="StaticData" type="start">
      <ConnectionRef connection="InstrumentFile"/>
      <ConnectionRef connection="BookFile"/>
    </ConnectionGroup>
    <ConnectionGroup id="EndOfDay" type="nostart">
      <ConnectionRef connection="PnlFile"/>
    </ConnectionGroup>
  </StartUp>

  <DataLocation id="staticFiles" type="dsv_in">
    <LocationParam name="dir" value="/data/static"/>
    <LocationParam name="hasHeader" value="true"/>
  </DataLocation>
  <DataLocation id="financeFiles" type="dsv_out">
    <LocationParam name="dir" value="/data/finance"/>
  </DataLocation>

  <!-- Bookings must survive a restart. All else is reloaded or recomputed. -->
  <Store id="journal" kind="log" file="stores/journal" fullsize="512" sync="true" sweepamount="64"
         reservePct="25" ckcount="5000"/>
  <Store id="refData" kind="memory" index="hash" indexSizeHint="16"/>
  <Store id="live" kind="memory"/>

  <SourceStream id="Instruments" store="refData">
    <InConnection name="InstrumentFile" location="staticFiles">
      <ConnectionParam name="file" value="instruments.csv"/>
    </InConnection>
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="currency" datatype="string"/>
    <Column name="sector" datatype="string"/>
  </SourceStream>

  <SourceStream id="Books" store="refData">
    <InConnection name="BookFile" location="staticFiles">
      <ConnectionParam name="file" value="books.csv"/>
    </InConnection>
    <Column name="book" datatype="string" key="true"/>
    <Column name="desk" datatype="string"/>
    <!-- Gross exposure, in dollars. -->
    <Column name="grossLimit" datatype="double"/>
  </SourceStream>

  <SourceStream id="FxRates" store="refData" comments="Dollars for one unit of the currency.">
    <Column name="currency" datatype="string" key="true"/>
    <Column name="rate" datatype="double"/>
  </SourceStream>

  <!-- The feed sends a zero price during a halt; those ticks are of no use for marking. -->
  <SourceStream id="Prices" store="live">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="price" datatype="double"/>
    <FilterExpression>Prices.price > 0</FilterExpression>
  </SourceStream>

  <!-- Amendments arrive as updates, and cancellations as deletes. -->
  <SourceStream id="ExchangeTrades" store="journal">
    <Column name="tradeId" datatype="int64" key="true"/>
    <Column name="book" datatype="string"/>
    <Column name="symbol" datatype="string"/>
    <Column name="side" datatype="string"/>
    <Column name="qty" datatype="int64"/>
    <Column name="price" datatype="double"/>
    <Column name="fee" datatype="money"/>
  </SourceStream>

  <!-- Middle office keys these in, under the exchange's id if it is correcting a trade. -->
  <SourceStream id="ManualTrades" store="journal">
    <Column name="tradeId" datatype="int64" key="true"/>
    <Column name="book" datatype="string"/>
    <Column name="symbol" datatype="string"/>
    <Column name="side" datatype="string"/>
    <Column name="qty" datatype="int64"/>
    <Column name="price" datatype="double"/>
    <Column name="fee" datatype="money"/>
  </SourceStream>

  <!-- What the custodian says that we hold. -->
  <SourceStream id="Custody" store="live">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="qty" datatype="int64"/>
  </SourceStream>

  <UnionStream id="AllTrades" istream="ExchangeTrades ManualTrades" store="live" mergeKeys="true"/>

  <FilterStream id="GoodTrades" istream="AllTrades" store="live">
    <FilterExpression>AllTrades.qty > 0 and AllTrades.price > 0</FilterExpression>
    <FilterExpression>AllTrades.side in ('B', 'S')</FilterExpression>
  </FilterStream>

  <!-- Everything that GoodTrades turns away, including trades with blank fields. -->
  <FilterStream id="Repairs" istream="AllTrades" store="live">
    <FilterExpression>
      not (AllTrades.qty > 0 and AllTrades.price > 0 and AllTrades.side in ('B', 'S'))
    </FilterExpression>
  </FilterStream>

  <ExtendStream id="Movements" istream="GoodTrades" store="live">
    <ColumnExpression name="qty">signedQty(GoodTrades.side, GoodTrades.qty)</ColumnExpression>
    <ColumnExpression name="fee">ifnull(GoodTrades.fee, 0.0d)</ColumnExpression>
    <!-- A purchase takes cash out. -->
    <ColumnExpression name="cash">-signedQty(GoodTrades.side, GoodTrades.qty) * GoodTrades.price</ColumnExpression>
  </ExtendStream>

  <AggregateStream id="Positions" istream="Movements" store="live">
    <ColumnExpression name="book" key="true">Movements.book</ColumnExpression>
    <ColumnExpression name="symbol" key="true">Movements.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Movements.qty)</ColumnExpression>
    <ColumnExpression name="cash">sum(Movements.cash)</ColumnExpression>
    <ColumnExpression name="fees">sum(Movements.fee)</ColumnExpression>
    <ColumnExpression name="trades">count(Movements.tradeId)</ColumnExpression>
  </AggregateStream>

  <!-- A position with no price or no static data stays visible, with nulls. -->
  <JoinStream id="Marked" istream="Positions Prices Instruments" store="live">
    <Join table1="Positions" table2="Prices" type="leftouter" constraints="symbol=symbol"/>
    <Join table1="Positions" table2="Instruments" type="leftouter" constraints="symbol=symbol"/>
    <ColumnExpression name="book" key="true">Positions.book</ColumnExpression>
    <ColumnExpression name="symbol" key="true">Positions.symbol</ColumnExpression>
    <ColumnExpression name="currency">Instruments.currency</ColumnExpression>
    <ColumnExpression name="sector">firstnonnull(Instruments.sector, 'Unclassified')</ColumnExpression>
    <ColumnExpression name="worth">Positions.qty * Prices.price</ColumnExpression>
    <ColumnExpression name="pnl">Positions.qty * Prices.price + Positions.cash - Positions.fees</ColumnExpression>
  </JoinStream>

  <JoinStream id="MarkedUsd" istream="Marked FxRates" store="live">
    <Join table1="Marked" table2="FxRates" type="leftouter" constraints="currency=currency" secondary="true"/>
    <ColumnExpression name="book" key="true">Marked.book</ColumnExpression>
    <ColumnExpression name="symbol" key="true">Marked.symbol</ColumnExpression>
    <ColumnExpression name="sector">Marked.sector</ColumnExpression>
    <ColumnExpression name="worth">toUsd(Marked.worth, Marked.currency, FxRates.rate)</ColumnExpression>
    <ColumnExpression name="pnl">toUsd(Marked.pnl, Marked.currency, FxRates.rate)</ColumnExpression>
  </JoinStream>

  <AggregateStream id="BookPnl" istream="MarkedUsd" store="live">
    <OutConnection name="PnlFile" location="financeFiles">
      <ConnectionParam name="file" value="book-pnl.csv"/>
      <ConnectionParam name="onlyBase" value="true"/>
    </OutConnection>
    <ColumnExpression name="book" key="true">MarkedUsd.book</ColumnExpression>
    <ColumnExpression name="pnl">sum(MarkedUsd.pnl)</ColumnExpression>
    <ColumnExpression name="gross">sum(abs(MarkedUsd.worth))</ColumnExpression>
    <!-- Finance won't sign off a book until this is zero. -->
    <ColumnExpression name="unpriced">sum(isnull(MarkedUsd.pnl))</ColumnExpression>
  </AggregateStream>

  <AggregateStream id="SectorExposure" istream="MarkedUsd" store="live">
    <ColumnExpression name="sector" key="true">MarkedUsd.sector</ColumnExpression>
    <ColumnExpression name="net">sum(MarkedUsd.worth)</ColumnExpression>
    <ColumnExpression name="books">count(distinct MarkedUsd.book)</ColumnExpression>
  </AggregateStream>

  <!-- One row, for the wall board. -->
  <AggregateStream id="FirmPnl" istream="BookPnl" store="live">
    <ColumnExpression name="firm" key="true">1</ColumnExpression>
    <ColumnExpression name="pnl">sum(BookPnl.pnl)</ColumnExpression>
    <ColumnExpression name="worstBook">min(BookPnl.pnl)</ColumnExpression>
  </AggregateStream>

  <JoinStream id="LimitUse" istream="BookPnl Books" store="live">
    <Join table1="BookPnl" table2="Books" type="leftouter" constraints="book=book"/>
    <ColumnExpression name="book" key="true">BookPnl.book</ColumnExpression>
    <ColumnExpression name="desk">Books.desk</ColumnExpression>
    <ColumnExpression name="used">
      case when Books.grossLimit > 0 then BookPnl.gross / Books.grossLimit end
    </ColumnExpression>
  </JoinStream>

  <!-- A book stays listed, with its peak, until it is back below the warning level. -->
  <FlexStream id="LimitAlerts" istream="LimitUse" store="live">
    <Column name="book" datatype="string" key="true"/>
    <Column name="severity" datatype="string"/>
    <Column name="peak" datatype="double"/>
    <Local>dictionary(string, double) peaks;</Local>
    <Method name="onUse" stream="LimitUse"><![CDATA[{
      string book := LimitUse.book;
      if (getOpcode(LimitUse) != delete and LimitUse.used >= warningLevel) {
        if (isnull(peaks[book]) or LimitUse.used > peaks[book]) peaks[book] := LimitUse.used;
        string severity := case when LimitUse.used > 1 then 'BREACH' else 'WARNING' end;
        output setOpcode([ book = book; | severity = severity; peak = peaks[book]; ], upsert);
      } else {
        remove(peaks, book);
        output setOpcode([ book = book; | ], safedelete);
      }
    }]]></Method>
  </FlexStream>

  <AggregateStream id="Holdings" istream="Positions" store="live">
    <ColumnExpression name="symbol" key="true">Positions.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Positions.qty)</ColumnExpression>
  </AggregateStream>

  <!-- Either side may know of a holding that the other has never seen. -->
  <JoinStream id="Reconciled" istream="Holdings Custody" store="live">
    <Join table1="Holdings" table2="Custody" type="fullouter" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">firstnonnull(Holdings.symbol, Custody.symbol)</ColumnExpression>
    <ColumnExpression name="ours">ifnull(Holdings.qty, 0)</ColumnExpression>
    <ColumnExpression name="theirs">ifnull(Custody.qty, 0)</ColumnExpression>
  </JoinStream>

  <FilterStream id="Breaks" istream="Reconciled" store="live">
    <FilterExpression>Reconciled.ours != Reconciled.theirs</FilterExpression>
  </FilterStream>
</Platform>
