<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Beats" store="mem" expiryField="missed" expiryTime="30" expiryMaxValue="3" expiryTimeField="sent">
    <InputWindow type="time" value="600"/>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="sent" datatype="date"/>
    <Column name="missed" datatype="int32"/>
  </SourceStream>
  <CopyStream id="Slow" istream="Beats" store="mem" expiryField="missed" expiryTime="3600"/>
  <FlexStream id="Relayed" istream="Beats" store="mem" expiryField="idle" expiryTime="5">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="idle" datatype="int32"/>
    <Method name="main" stream="Beats">output setOpcode([ id = Beats.id; | idle = 0; ], upsert);</Method>
  </FlexStream>
</Platform>
