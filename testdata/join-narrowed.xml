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

  <JoinStream id="TradesOf" istream="Securities Trades" store="Main">
    <Join type="leftouter" table1="Securities" table2="Trades" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="sector">Securities.sector</ColumnExpression>
  </JoinStream>
</Platform>
