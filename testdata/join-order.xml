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

  <SourceStream id="Sectors" store="Main">
    <Column name="code" datatype="string" key="true"/>
    <Column name="head" datatype="string"/>
  </SourceStream>

  <JoinStream id="Owned" istream="Trades Securities Sectors" store="Main">
    <Join type="leftouter" table1="Trades" table2="Securities" constraints="symbol=symbol"/>
    <Join type="inner" table1="Securities" table2="Sectors" constraints="sector=code"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="head">Sectors.head</ColumnExpression>
  </JoinStream>
</Platform>
