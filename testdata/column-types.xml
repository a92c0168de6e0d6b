<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Typed" store="Main">
    <Column name="i" datatype="int32" key="true"/>
    <Column name="l" datatype="int64"/>
    <Column name="d" datatype="double"/>
    <Column name="m" datatype="money"/>
    <Column name="dealt" datatype="date"/>
    <Column name="at" datatype="timestamp"/>
    <Column name="s" datatype="string"/>
  </SourceStream>

  <ComputeStream id="Inferred" istream="Typed" store="Main">
    <ColumnExpression name="i" key="true">Typed.i</ColumnExpression>
    <ColumnExpression name="wide">Typed.i + Typed.l</ColumnExpression>
    <ColumnExpression name="half">Typed.i / 2</ColumnExpression>
    <ColumnExpression name="mixed">Typed.m + Typed.d</ColumnExpression>
    <ColumnExpression name="cash">Typed.m + Typed.l</ColumnExpression>
    <ColumnExpression name="big">3000000000</ColumnExpression>
    <ColumnExpression name="cut">cast(int32, Typed.d)</ColumnExpression>
    <ColumnExpression name="nothing">cast(string, null)</ColumnExpression>
    <ColumnExpression name="sized">case when Typed.i > 0 then Typed.i else Typed.d end</ColumnExpression>
    <ColumnExpression name="part">substr(Typed.s, Typed.l, 2)</ColumnExpression>
  </ComputeStream>
</Platform>
