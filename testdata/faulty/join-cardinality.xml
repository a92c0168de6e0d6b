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

  <JoinStream id="OneToMany" istream="Securities Trades" store="Main">
    <Join type="leftouter" table1="Securities" table2="Trades" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Securities.symbol</ColumnExpression>
    <ColumnExpression name="qty">Trades.qty</ColumnExpression>
  </JoinStream>

  <JoinStream id="ManyToOne" istream="Trades Securities" store="Main">
    <Join type="fullouter" table1="Trades" table2="Securities" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">ifnull(Trades.id, 0)</ColumnExpression>
    <ColumnExpression name="symbol" key="true">firstnonnull(Trades.symbol, Securities.symbol)</ColumnExpression>
  </JoinStream>
</Platform>
