<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Options" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="spot" datatype="double"/>
  </SourceStream>
  <ExtendStream id="Priced" istream="Options" store="mem">
    <ColumnExpression name="price">foreign('/opt/lib/pricing.so', black, double, Options.spot, 0.2)</ColumnExpression>
    <ColumnExpression name="bumped">foreign('/opt/lib/pricing.so', black, double, Options.spot, 0.3)</ColumnExpression>
    <ColumnExpression name="label">foreignJava('org.example.Labels', label, '(ID)Ljava/lang/String;', Options.id, Options.id)</ColumnExpression>
  </ExtendStream>
</Platform>
