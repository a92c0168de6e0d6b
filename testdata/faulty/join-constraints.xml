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

  <JoinStream id="Misspelt" istream="Trades Securities" store="Main">
    <Join type="leftouter" table1="Trades" table2="Securities" constraints="symbol=symbl"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
  </JoinStream>

  <JoinStream id="Mistyped" istream="Trades Securities" store="Main">
    <Join type="leftouter" table1="Trades" table2="Securities" constraints="qty=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
  </JoinStream>
</Platform>
