<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <CopyStream id="Lost" istream="Nowhere" store="Main"/>

  <CopyStream id="Accepted" istream="Elsewhere" store="Main"/>
</Platform>
