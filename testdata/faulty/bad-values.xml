<Platform version="3.0" moneyPrecision="many">
  <Store id="Main" kind="memory"/>
  <Store id="Disk" kind="disk"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double" key="maybe"/>
  </SourceStream>

  <SourceStream id="Asks" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="ask" datatype="double"/>
  </SourceStream>

  <JoinStream id="Spread" istream="Bids Asks" store="Main">
    <Join type="outer" table1="Bids" table2="Asks" constraints="symbol"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
  </JoinStream>
</Platform>
