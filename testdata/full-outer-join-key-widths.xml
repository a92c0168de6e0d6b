<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Old" store="Main">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <SourceStream id="Fresh" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <JoinStream id="ByWide" istream="Old Fresh" store="Main">
    <Join type="fullouter" table1="Old" table2="Fresh" constraints="id=id"/>
    <ColumnExpression name="id" key="true">Fresh.id</ColumnExpression>
    <ColumnExpression name="qty">Old.qty</ColumnExpression>
  </JoinStream>

  <JoinStream id="ByNarrow" istream="Old Fresh" store="Main">
    <Join type="fullouter" table1="Old" table2="Fresh" constraints="id=id"/>
    <ColumnExpression name="id" key="true">Old.id</ColumnExpression>
    <ColumnExpression name="qty">Fresh.qty</ColumnExpression>
  </JoinStream>
</Platform>
