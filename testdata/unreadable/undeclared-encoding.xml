<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <!-- Zürich -->
  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
</Platform>
