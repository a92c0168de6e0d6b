<Platform version="3.0">
  <Store id="Main" kind="memory"/>
  <Store id="Passing" kind="stateless"/>

  <SourceStream id="Ticks" store="Passing">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <SourceStream id="Securities" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="sector" datatype="string"/>
  </SourceStream>

  <SourceStream id="Manual" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <CopyStream id="Held" istream="Ticks" store="Main"/>

  <FilterStream id="Priced" istream="Ticks" store="Main">
    <FilterExpression>Ticks.price > 0</FilterExpression>
  </FilterStream>

  <UnionStream id="Both" istream="Ticks Manual" store="Main"/>

  <JoinStream id="Sectored" istream="Ticks Securities" store="Main">
    <Join type="leftouter" table1="Ticks" table2="Securities" constraints="symbol=symbol"/>
    <ColumnExpression name="id" key="true">Ticks.id</ColumnExpression>
    <ColumnExpression name="sector">Securities.sector</ColumnExpression>
  </JoinStream>
</Platform>
