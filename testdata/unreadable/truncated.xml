<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="