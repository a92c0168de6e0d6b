<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main" stoer="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Colum name="bid" datatype="double"/>
    Bids.bid > 0
  </SourceStream>

  <FilterStraem id="Positive" istream="Bids" store="Main"/>
</Platform>
