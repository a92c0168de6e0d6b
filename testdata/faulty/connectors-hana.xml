<Platform version="3.0">
  <DataLocation id="drop" type="xml_in"><LocationParam name="dir" value="in"/></DataLocation>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <InConnection name="Backfill" location="drop">
      <ConnectionParam name="skipDels" value="true"/>
      <ConnectionParam name="dateFormat" value="%s"/>
      <ConnectionParam name="timestampFormat" value="%Y%"/>
    </InConnection>
    <Column name="id" datatype="int32" key="true"/>
  </SourceStream>
</Platform>
