<Platform version="3.0">
  <Store id="Main" kind="memory"/>
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <SourceStream id="Asks" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="ask" datatype="double"/>
    <Column name="ask" datatype="double"/>
  </SourceStream>

  <UnionStream id="Twice" istream="Bids Bids" store="Main"/>
</Platform>
