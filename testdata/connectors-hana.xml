<Platform version="3.0">
  <DataLocation id="drop" type="dsv_in">
    <LocationParam name="dir" value="C:\studio"/>
    <LocationParam name="runtimeDir" value="\\files\feeds"/>
    <LocationParam name="filePattern" value="*.txt"/>
    <LocationParam name="safeOps" value="false"/>
  </DataLocation>
  <DataLocation id="out" type="xml_out"><LocationParam name="dir" value="out"/></DataLocation>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <InConnection name="Backfill" location="drop">
      <ConnectionParam name="file" value="trades.txt"/>
      <ConnectionParam name="hasHeader" value="true"/>
      <ConnectionParam name="pollperiod" value="5"/>
      <ConnectionParam name="blockSize" value="50"/>
      <ConnectionParam name="dateFormat" value="%d %b %y at %H o'clock"/>
      <ConnectionParam name="timestampFormat" value="%Y%m%d-%T"/>
    </InConnection>
    <OutConnection name="Save" location="out"><ConnectionParam name="file" value="t.xml"/></OutConnection>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="settles" datatype="date"/>
    <Column name="traded" datatype="timestamp"/>
  </SourceStream>
</Platform>
