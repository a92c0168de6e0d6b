<Platform version="3.0" moneyPrecision="2">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Fees" store="Main">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="fee" datatype="money"/>
    <Column name="rate" datatype="money"/>
  </SourceStream>

  <ComputeStream id="Charged" istream="Fees" store="Main">
    <ColumnExpression name="id" key="true">Fees.id</ColumnExpression>
    <ColumnExpression name="total">Fees.fee + 1.25d</ColumnExpression>
    <ColumnExpression name="tiny">0.125d</ColumnExpression>
    <ColumnExpression name="taxed">Fees.fee * Fees.rate</ColumnExpression>
    <ColumnExpression name="third">Fees.fee / 3</ColumnExpression>
  </ComputeStream>
</Platform>
