<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Bids" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>

  <UnionStream id="Head" istream="Bids Tail" store="Main"/>

  <CopyStream id="Middle" istream="Head" store="Main"/>

  <CopyStream id="Tail" istream="Middle" store="Main"/>

  <CopyStream id="Below" istream="Tail" store="Main"/>

  <CopyStream id="Itself" istream="Itself" store="Main"/>
</Platform>
