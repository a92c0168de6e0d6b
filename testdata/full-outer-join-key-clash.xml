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

  <!-- An ask and a last price with no bid are two rows with one key. -->
  <JoinStream id="Quotes" istream="Bids Asks Lasts" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol"/>
    <Join type="fullouter" table1="Bids" table2="Lasts" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">firstnonnull(Bids.symbol, Asks.symbol, Lasts.symbol)</ColumnExpression>
    <ColumnExpression name="price">Lasts.price</ColumnExpression>
  </JoinStream>

  <!-- So are a bid and an ask at different prices. -->
  <JoinStream id="Locked" istream="Bids Asks" store="Main">
    <Join type="fullouter" table1="Bids" table2="Asks" constraints="symbol=symbol bid=ask"/>
    <ColumnExpression name="symbol" key="true">firstnonnull(Bids.symbol, Asks.symbol)</ColumnExpression>
    <ColumnExpression name="bid">Bids.bid</ColumnExpression>
  </JoinStream>
</Platform>
