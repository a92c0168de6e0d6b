<?xml version="1.0" encoding="UTF-8"?>
<!-- Market abuse surveillance. Each scenario raises alerts, which are scored by trader. -->
<Platform name="Surveillance" version="3.0">
  <Global><![CDATA[
    int32 largeOrder := 10000;   // shares
    double offMarket := 0.05;    // of the reference price
    int32 caseThreshold := 100;  // points

    // As agreed with Compliance.
    int32 pointsFor(string scenario) {
      if (scenario = 'RESTRICTED') return 100;
      else if (scenario in ('WASH', 'SPOOF')) return 40;
      return 10;
    }
  ]]></Global>

  <Cluster id="production">
    <Node module="capture" machine="surv1" commandport="22000"/>
    <Node module="scenarios" machine="surv2" commandport="22000"/>
  </Cluster>

  <Module id="capture">
    <Store id="feeds" kind="memory"/>

    <SourceStream id="Traders" store="feeds">
      <Column name="trader" datatype="string" key="true"/>
      <Column name="desk" datatype="string"/>
      <Column name="supervisor" datatype="string"/>
    </SourceStream>

    <!-- Names on which the bank has inside information. -->
    <SourceStream id="Restricted" store="feeds" restrictAccess="compliance:subscribe">
      <Column name="symbol" datatype="string" key="true"/>
      <Column name="reason" datatype="string"/>
    </SourceStream>

    <SourceStream id="RefPrices" store="feeds">
      <Column name="symbol" datatype="string" key="true"/>
      <Column name="price" datatype="double"/>
    </SourceStream>

    <!-- A cancel is a delete. -->
    <SourceStream id="Orders" store="feeds">
      <Column name="orderId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Column name="side" datatype="string"/>
      <Column name="qty" datatype="int32"/>
    </SourceStream>

    <SourceStream id="Fills" store="feeds" insertOnly="true" oldid="Executions">
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Column name="side" datatype="string"/>
      <Column name="qty" datatype="int32"/>
      <Column name="price" datatype="double"/>
      <Column name="filledAt" datatype="date"/>
    </SourceStream>

    <!-- Reports to the regulator's trade repository. -->
    <SourceStream id="Reports" store="feeds" insertOnly="true">
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="reportedAt" datatype="date"/>
    </SourceStream>
  </Module>

  <Module id="scenarios">
    <Store id="work" kind="memory"/>

    <FilterStream id="LargeOrders" istream="Orders" store="work">
      <FilterExpression>Orders.qty >= largeOrder</FilterExpression>
    </FilterStream>

    <!-- A trader buys and sells the same size at the same price, in either order. -->
    <PatternStream id="WashTrades" istream="Fills" store="work">
      <Column name="scenario" datatype="string" key="true"/>
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Pattern><![CDATA[
        within 30 seconds
        from Fills[side='B'; trader=who; symbol=what; qty=n; price=p] as buy,
             Fills[side='S'; trader=who; symbol=what; qty=n; price=p] as sell
        on buy and sell
        output setOpcode([ scenario = 'WASH'; fillId = sell.fillId; | trader = who; symbol = what; ], upsert);
      ]]></Pattern>
    </PatternStream>

    <!-- A large order leans on one side, the trader deals on the other, and the order is pulled. -->
    <PatternStream id="Spoofing" istream="LargeOrders Fills" store="work">
      <Column name="scenario" datatype="string" key="true"/>
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Pattern><![CDATA[
        within 10 seconds
        from LargeOrders[ALERI_OPS=insert; orderId=id; trader=who; symbol=what] as placed,
             Fills[trader=who; symbol=what] as dealt,
             LargeOrders[ALERI_OPS=delete; orderId=id] as pulled
        on placed fby dealt fby pulled
        {
          if (placed.side != dealt.side)
            output setOpcode([ scenario = 'SPOOF'; fillId = dealt.fillId; | trader = who; symbol = what; ],
                             upsert);
        }
      ]]></Pattern>
    </PatternStream>

    <!-- A fill must be reported within three minutes. -->
    <PatternStream id="Unreported" istream="Fills Reports" store="work">
      <Column name="scenario" datatype="string" key="true"/>
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Pattern><![CDATA[
        within 3 minutes
        from Fills[fillId=id] as fill, Reports[fillId=id] as report
        on fill fby not report
        output setOpcode([ scenario = 'LATE'; fillId = id; | trader = fill.trader; symbol = fill.symbol; ],
                         upsert);
      ]]></Pattern>
    </PatternStream>

    <!-- What counts is the list and the price at the time of the fill, so these are look-ups, not joins. -->
    <FlexStream id="FillChecks" istream="Fills Restricted RefPrices" store="work">
      <Column name="scenario" datatype="string" key="true"/>
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Method name="onFill" stream="Fills"><![CDATA[{
        vector(string) failed := new vector(string);
        double fair := RefPrices_stream[[ symbol = Fills.symbol; | ]].price;

        if (not isnull(Restricted_stream[[ symbol = Fills.symbol; | ]])) push_back(failed, 'RESTRICTED');
        if (abs(Fills.price - fair) > offMarket * fair) push_back(failed, 'OFFMARKET');

        for (scenario in failed)
          output setOpcode([ scenario = scenario; fillId = Fills.fillId; |
                             trader = Fills.trader; symbol = Fills.symbol; ], upsert);
      }]]></Method>
      <Method name="onRestricted" stream="Restricted">{ }</Method>
      <Method name="onPrice" stream="RefPrices">{ }</Method>
    </FlexStream>

    <!-- Who dealt in a name in the hour before it went on the list? -->
    <FlexStream id="LookBack" istream="Restricted Fills" store="work">
      <InputWindow stream="Fills" type="time" value="3600"/>
      <Column name="scenario" datatype="string" key="true"/>
      <Column name="fillId" datatype="int64" key="true"/>
      <Column name="trader" datatype="string"/>
      <Column name="symbol" datatype="string"/>
      <Method name="onRestricted" stream="Restricted"><![CDATA[{
        if (getOpcode(Restricted) != insert) exit;
        for (fill in Fills_stream where symbol = Restricted.symbol)
          output setOpcode([ scenario = 'AHEAD'; fillId = fill.fillId; |
                             trader = fill.trader; symbol = fill.symbol; ], upsert);
      }]]></Method>
    </FlexStream>

    <!-- The scenario is part of the key, so the inputs never clash. -->
    <UnionStream id="Alerts" istream="WashTrades Spoofing Unreported FillChecks LookBack" store="work"/>

    <ExtendStream id="Scored" istream="Alerts" store="work">
      <ColumnExpression name="points">pointsFor(Alerts.scenario)</ColumnExpression>
    </ExtendStream>

    <AggregateStream id="TraderScores" istream="Scored" store="work">
      <ColumnExpression name="trader" key="true">Scored.trader</ColumnExpression>
      <ColumnExpression name="points">sum(Scored.points)</ColumnExpression>
      <ColumnExpression name="scenarios">count(distinct Scored.scenario)</ColumnExpression>
    </AggregateStream>

    <FilterStream id="Suspects" istream="TraderScores" store="work">
      <FilterExpression>TraderScores.points >= caseThreshold or TraderScores.scenarios > 2</FilterExpression>
    </FilterStream>

    <!-- The dashboard greys a case out as the hours pass with no change. -->
    <JoinStream id="Cases" istream="Suspects Traders" store="work" restrictAccess="compliance:subscribe"
                expiryField="quietHours" expiryTime="3600" expiryMaxValue="8" ofile="cases.xml">
      <Join table1="Suspects" table2="Traders" type="leftouter" constraints="trader=trader"/>
      <ColumnExpression name="trader" key="true">Suspects.trader</ColumnExpression>
      <ColumnExpression name="supervisor">firstnonnull(Traders.supervisor, 'compliance')</ColumnExpression>
      <ColumnExpression name="points">Suspects.points</ColumnExpression>
      <ColumnExpression name="quietHours">0</ColumnExpression>
    </JoinStream>

    <!-- For the monthly return on reporting delays. -->
    <JoinStream id="Reported" istream="Fills Reports" store="work">
      <Join table1="Fills" table2="Reports" type="inner" constraints="fillId=fillId"/>
      <ColumnExpression name="fillId" key="true">Fills.fillId</ColumnExpression>
      <ColumnExpression name="trader">Fills.trader</ColumnExpression>
      <ColumnExpression name="delay">dateint(Reports.reportedAt) - dateint(Fills.filledAt)</ColumnExpression>
    </JoinStream>

    <!-- The archive takes hashed trader ids, and the settlement date. -->
    <ComputeStream id="Archive" istream="Fills" store="work">
      <ColumnExpression name="fillId" key="true">Fills.fillId</ColumnExpression>
      <ColumnExpression name="traderHash">
        foreign('/opt/surveillance/libmask.so', mask, string, Fills.trader)
      </ColumnExpression>
      <ColumnExpression name="settlesOn">business('/data/calendars/nyse.cal', Fills.filledAt, 3)</ColumnExpression>
    </ComputeStream>
  </Module>
</Platform>
