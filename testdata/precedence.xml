<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="N" store="Main">
    <Column name="a" datatype="double" key="true"/>
    <Column name="b" datatype="double"/>
    <Column name="c" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Powers" istream="N" store="Main">
    <ColumnExpression name="a" key="true">N.a</ColumnExpression>
    <ColumnExpression name="negated">-N.a ^ 2</ColumnExpression>
    <ColumnExpression name="tower">N.a ^ N.b ^ N.c</ColumnExpression>
    <ColumnExpression name="clear">-(N.a ^ 2)</ColumnExpression>
    <ColumnExpression name="nested">N.a - (N.b - N.c) / (N.a * N.b)</ColumnExpression>
    <ColumnExpression name="minus">N.a - -N.b</ColumnExpression>
  </ComputeStream>

  <FilterStream id="Other" istream="N" store="Main">
    <FilterExpression>not N.a = 1</FilterExpression>
  </FilterStream>
</Platform>
