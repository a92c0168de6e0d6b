<Platform version="2.4">
  <Store id="mem" kind="memory"/>
</Platform>
