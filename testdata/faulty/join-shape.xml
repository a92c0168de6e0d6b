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

  <SourceStream id="Lasts" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <JoinStream id="Apart" istream="Bids Asks Lasts" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
  </JoinStream>

  <JoinStream id="Loop" istream="Bids Asks" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol"/>
    <Join type="inner" table1="Asks" table2="Bids" constraints="ask=bid"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
  </JoinStream>

  <JoinStream id="Stranger" istream="Bids Asks" store="Main">
    <Join type="inner" table1="Bids" table2="Ask" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
  </JoinStream>
</Platform>
