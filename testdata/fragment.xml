<Store id="Main" kind="memory"/>
<SourceStream id="Bids" store="Main">
  <Column name="symbol" datatype="string" key="true"/>
  <Column name="bid" datatype="double"/>
</SourceStream>
