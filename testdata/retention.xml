<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="disk" kind="log" file="data/disk" fullsize="64"/>
  <SourceStream id="Trades" store="mem">
    <InputWindow type="records" value="1000" slack="100"/>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <CopyStream id="Copied" istream="Trades" store="mem"><InputWindow type="time" value="3600"/></CopyStream>
  <FilterStream id="Filtered" istream="Trades" store="mem">
    <InputWindow stream="Trades" type="records" value="10"/>
    <FilterExpression>Trades.qty > 0</FilterExpression>
  </FilterStream>
  <AggregateStream id="Summed" istream="Trades" store="mem">
    <InputWindow type="time" value="90"/>
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Trades.qty)</ColumnExpression>
  </AggregateStream>
  <JoinStream id="Joined" istream="Trades Quotes" store="disk">
    <InputWindow stream="Quotes" type="records" value="1" slack="1"/>
    <Join table1="Trades" table2="Quotes" type="leftouter" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="bid">Quotes.bid</ColumnExpression>
  </JoinStream>
  <UnionStream id="United" istream="Copied Filtered" store="mem" mergeKeys="true">
    <InputWindow stream="Filtered" type="time" value="5"/>
  </UnionStream>
  <CopyStream id="Logged" istream="Trades" store="disk"><InputWindow type="time" value="60"/></CopyStream>
  <FlexStream id="Totals" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      for (t in Trades_stream) output setOpcode([ id = t.id; | total = Trades_old.price; ], upsert);
    ]]></Method>
    <InputWindow type="time" value="10"/>
  </FlexStream>
  <FlexStream id="LoggedOut" istream="Trades" store="disk">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Local><![CDATA[
      eventCache(Trades) seen;
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      typeof(Trades) t := Trades_stream[Trades];
      output setOpcode([ id = t.id; | total = sum(seen.price); ], upsert);
    ]]></Method>
    <InputWindow type="time" value="10"/>
  </FlexStream>
</Platform>
