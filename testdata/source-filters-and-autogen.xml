<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="none" kind="stateless"/>
  <Store id="disk" kind="log" file="disk"/>
  <SourceStream id="Numbered" store="mem" insertOnly="true">
    <Column name="seq" datatype="int64" key="true" autogen="true"/>
    <Column name="text" datatype="string"/>
  </SourceStream>
  <SourceStream id="Checked" store="disk" insertOnly="true">
    <InputWindow type="records" value="50" slack="1"/>
    <FilterExpression>not (Checked.qty = 0)</FilterExpression>
    <FilterExpression>Checked.seq >= 0</FilterExpression>
    <Column name="seq" datatype="int64" key="true" autogen="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>
  <SourceStream id="Passing" store="none">
    <FilterExpression>Passing.qty > 0</FilterExpression>
    <Column name="seq" datatype="int64" key="true" autogen="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>
</Platform>
