<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <CopyStream id="Kinds" istream="Trades" store="mem"><InputWindow type="rows" value="0"/></CopyStream>
  <CopyStream id="Other" istream="Trades" store="mem"><InputWindow stream="Quotes" type="time" value="5"/></CopyStream>
  <CopyStream id="Twice" istream="Trades" store="mem">
    <InputWindow type="time" value="5"/>
    <InputWindow type="time" value="6"/>
  </CopyStream>
  <CopyStream id="OnKey" istream="Trades" store="mem" expiryField="id" expiryTime="5"/>
  <CopyStream id="OnText" istream="Trades" store="mem" expiryField="symbol" expiryTime="5" expiryTimeField="price"/>
  <CopyStream id="NoTime" istream="Trades" store="mem" expiryField="qty"/>
  <CopyStream id="NoField" istream="Trades" store="mem" expiryTime="5"/>
  <SourceStream id="Named" store="mem"><Column name="name" datatype="string" key="true" autogen="true"/></SourceStream>
</Platform>
