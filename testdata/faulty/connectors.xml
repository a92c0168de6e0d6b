<Platform version="3.0">
  <DataLocation id="drop" type="dsv_in"><LocationParam name="hasHeadr" value="true"/></DataLocation>
  <DataLocation id="drop" type="xml_in"/>
  <DataLocation id="vendor" type="ticker_in">
    <LocationParam name="port" value="8194"/>
    <LocationParam name="a = 1, b" value="2"/>
  </DataLocation>
  <DataLocation id="db" type="db_in"/>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <InConnection name="Backfill" location="drop">
      <ConnectionParam name="pollperiod" value="-1"/>
      <ConnectionParam name="POLLPERIOD" value="1"/>
    </InConnection>
    <InConnection name="Ticks" location="vendor"/>
    <InConnection name="Query" location="db"/>
    <InConnection name="Lost" location="dorp"><ConnectionParam name="password" value="s3cret"/></InConnection>
    <OutConnection name="Backfill" location="drop"/>
    <Column name="id" datatype="int32" key="true"/>
  </SourceStream>
  <StartUp>
    <ConnectionGroup id="Early"><ConnectionRef connection="Backfill"/><ConnectionRef connection="Tick"/></ConnectionGroup>
    <ConnectionGroup id="Late"><ConnectionRef connection="Backfill"/><ConnectionRef connection="Lost"/></ConnectionGroup>
  </StartUp>
</Platform>
