<Platform version="3.0">
  <Cluster id="production"><Node module="feeds" machine="feed1" commandport="22000"/></Cluster>
  <!-- Runs beside the exchange. -->
  <Module id="feeds">
    <Store id="mem" kind="memory"/>
    <SourceStream id="Trades" store="mem">
      <Column name="id" datatype="int32" key="true"/>
      <Column name="symbol" datatype="string"/>
      <Column name="qty" datatype="int32"/>
      <Column name="price" datatype="double"/>
    </SourceStream>
    <Module id="views"><CopyStream id="View" istream="Trades" store="mem" ofile="view.xml" type="static" oldid="Old"/></Module>
  </Module>
</Platform>
