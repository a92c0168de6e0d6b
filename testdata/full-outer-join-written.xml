<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <SourceStream id="Asks" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="ask" datatype="double"/>
  </SourceStream>

  <JoinStream id="Spread" istream="Bids Asks" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
    <ColumnExpression name="spread">Asks.ask - Bids.bid</ColumnExpression>
  </JoinStream>
</Platform>
