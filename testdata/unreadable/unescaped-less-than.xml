<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <FilterStream id="Cheap" istream="Bids" store="Main">
    <FilterExpression>Bids.bid < 10</FilterExpression>
  </FilterStream>
</Platform>
