<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <SourceStream id="Securities" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="sector" datatype="string"/>
  </SourceStream>

  <SourceStream id="Orders" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
  </SourceStream>

  <JoinStream id="BySymbol" istream="Trades Securities" store="Main">
    <Join type="inner" table1="Trades" table2="Securities" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Securities.symbol</ColumnExpression>
    <ColumnExpression name="qty">Trades.qty</ColumnExpression>
  </JoinStream>

  <JoinStream id="Candidates" istream="Trades Orders" store="Main">
    <Join type="inner" table1="Trades" table2="Orders" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
  </JoinStream>
</Platform>
