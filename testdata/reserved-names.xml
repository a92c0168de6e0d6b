<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Window" store="Main">
    <Column name="order" datatype="int32" key="true"/>
    <Column name="Group" datatype="string"/>
    <Column name="ROWID" datatype="int64"/>
    <Column name="unit-price" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Select" istream="Window" store="Main">
    <ColumnExpression name="order" key="true">Window.order</ColumnExpression>
    <ColumnExpression name="from">Window.Group</ColumnExpression>
    <ColumnExpression name="row">Window.ROWID</ColumnExpression>
    <ColumnExpression name="price">Window."unit-price"</ColumnExpression>
  </ComputeStream>
</Platform>
