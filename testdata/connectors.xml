<Platform version="3.0">
  <StartUp comments="Reference data is loaded before the feeds start.">
    <ConnectionGroup id="Static" type="start"><ConnectionRef connection=" Backfill"/></ConnectionGroup>
    <ConnectionGroup id="Spare" type="start"/>
    <ConnectionGroup id="Trades" type="nostart">
      <ConnectionRef connection="Feed"/>
      <ConnectionRef connection="Archive"/>
    </ConnectionGroup>
  </StartUp>
  <!-- The nightly drop. -->
  <DataLocation id="drop" type="DSV_IN">
    <LocationParam name="dir" value="C:\feeds\new"/>
    <LocationParam name="HASHEADER" value="True"/>
    <LocationParam name="delimiter" value=";"/>
    <LocationParam name="pollperiod" value=""/>
  </DataLocation>
  <DataLocation id="bus" type="jms_xml_in">
    <LocationParam name="connectionFactory" value="Factory"/>
    <LocationParam name="jndiContextFactory" value="org.example.Context"/>
    <LocationParam name="jndiURL" value="tcp://feed:s3cret@bus.example:61616"/>
    <LocationParam name="destinationName" value="trades"/>
  </DataLocation>
  <DataLocation id="warehouse" type="db_out">
    <LocationParam name="server" value="db.example"/>
    <LocationParam name="user" value="loader"/>
    <LocationParam name="password" value="s3cret"/>
  </DataLocation>
  <DataLocation id="old" type="KDBInput"><LocationParam name="password" value="s3cret"/></DataLocation>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <InConnection name="Backfill" location="drop">
      <ConnectionParam name="file" value="trades.csv"/>
      <ConnectionParam name="Delimiter" value="|"/>
      <ConnectionParam name="blockSize" value=" 100 "/>
    </InConnection>
    <InConnection name="Feed" location="bus"/>
    <OutConnection name="Archive" location="warehouse">
      <ConnectionParam name="table" value="TRADES"/>
      <ConnectionParam name="permutation" value="id=ID:qty=QUANTITY"/>
    </OutConnection>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <InConnection name="Quotes" location="drop">
      <ConnectionParam name="file" value="quotes.csv"/>
      <ConnectionParam name="expectStreamNameOpcode" value="true"/>
    </InConnection>
    <OutConnection location="warehouse"><ConnectionParam name="table" value="QUOTES"/></OutConnection>
    <Column name="id" datatype="int32" key="true"/>
  </SourceStream>
</Platform>
