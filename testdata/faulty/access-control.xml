<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Quotes" restrictAccess="traders:subscribe" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
</Platform>
