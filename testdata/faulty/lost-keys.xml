<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="none" kind="stateless"/>
  <SourceStream id="Ticks" store="none">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <ComputeStream id="Coalesced" istream="Ticks" store="none">
    <Local>eventCache(Ticks[], coalesce) latest;</Local>
    <ColumnExpression name="id" key="true">Ticks.id</ColumnExpression>
    <ColumnExpression name="total">sum(latest.price)</ColumnExpression>
  </ComputeStream>
  <!-- Retention gives the input its key again, so this one converts. -->
  <ComputeStream id="Retained" istream="Ticks" store="mem">
    <InputWindow type="time" value="60"/>
    <Local>eventCache(Ticks[], coalesce) latest;</Local>
    <ColumnExpression name="id" key="true">Ticks.id</ColumnExpression>
    <ColumnExpression name="total">sum(latest.price)</ColumnExpression>
  </ComputeStream>
  <JoinStream id="Numbered" istream="Ticks Retained" store="mem">
    <Join table1="Ticks" table2="Retained" type="inner" constraints="id=id"/>
    <ColumnExpression name="id" key="true">Ticks.id</ColumnExpression>
    <ColumnExpression name="serial" key="true">nextval()</ColumnExpression>
  </JoinStream>
</Platform>
