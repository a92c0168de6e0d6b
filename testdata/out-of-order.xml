<Platform version="3.0">
  <FilterStream id="Tail" istream="Middle" store="Main">
    <FilterExpression>Middle.bid > 0</FilterExpression>
  </FilterStream>

  <SourceStream id="Asks" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="ask" datatype="double"/>
  </SourceStream>

  <CopyStream id="Middle" istream="Bids" store="Main"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <Store id="Main" kind="memory"/>
</Platform>
