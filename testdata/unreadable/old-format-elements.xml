<Platform>
  <Store id="mem" kind="memory"/>
  <RowDefinition id="row"><Column name="id" datatype="int32"/></RowDefinition>
</Platform>
