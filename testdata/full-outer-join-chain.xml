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

  <JoinStream id="Quotes" istream="Bids Asks Lasts" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol"/>
    <Join type="fullouter" table1="Bids" table2="Lasts" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Bids.symbol</ColumnExpression>
    <ColumnExpression name="bid">Bids.bid</ColumnExpression>
    <ColumnExpression name="ask">Asks.ask</ColumnExpression>
    <ColumnExpression name="price">Lasts.price</ColumnExpression>
  </JoinStream>
</Platform>
