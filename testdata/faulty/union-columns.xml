<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <SourceStream id="Counts" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="int32"/>
  </SourceStream>

  <SourceStream id="ByBid" store="Main">
    <Column name="symbol" datatype="string"/>
    <Column name="bid" datatype="double" key="true"/>
  </SourceStream>

  <UnionStream id="Longer" istream="Bids Trades" store="Main"/>

  <UnionStream id="OtherType" istream="Bids Counts" store="Main"/>

  <UnionStream id="OtherKey" istream="Bids ByBid" store="Main"/>
</Platform>
