<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <SourceStream id="Empty" store="Main"/>

  <CopyStream istream="Bids" store="Main"/>

  <FilterStream id="Unfiltered" istream="Bids" store="Main"/>

  <SourceStream id="Untyped" store="Main">
    <Column name="id" key="true"/>
  </SourceStream>
</Platform>
