<Platform version="3.0">
  <Store id="Journal" kind="log" file="store\journal" fullsize="64" sync="true"/>
  <Store id="Hashed" kind="memory" index="hash" indexSizeHint="16"/>
  <Store id="Listed" kind="memory" index="list" file="unused" fullsize="8"/>
  <Store id="Passing" kind="stateless"/>

  <SourceStream id="Prices" store="Journal">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <CopyStream id="Hashed" istream="Prices" store="Hashed"/>

  <CopyStream id="Arrivals" istream="Prices" store="Listed"/>

  <FilterStream id="Changes" istream="Prices" store="Passing">
    <FilterExpression>Prices.price > 0</FilterExpression>
  </FilterStream>
</Platform>
