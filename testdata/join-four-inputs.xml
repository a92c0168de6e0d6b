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
    <Column name="limit" datatype="double"/>
  </SourceStream>

  <SourceStream id="Lasts" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <JoinStream id="Enriched" istream="Sectors Lasts Securities Trades" store="Main">
    <Join type="leftouter" table1="Securities" table2="Sectors" constraints="sector=code"/>
    <Join type="leftouter" table1="Trades" table2="Securities" constraints="symbol=symbol"/>
    <Join type="leftouter" table1="Trades" table2="Lasts" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="share">Trades.qty * Lasts.price / Sectors.limit</ColumnExpression>
  </JoinStream>
</Platform>
