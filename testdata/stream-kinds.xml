<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <CopyStream id="Mirror" istream="Trades" store="Main"/>

  <FilterStream id="Large" istream="Trades" store="Main">
    <FilterExpression>Trades.qty >= 1000</FilterExpression>
    <FilterExpression>Trades.symbol = 'IBM' or Trades.price > 50</FilterExpression>
  </FilterStream>

  <FilterStream id="Small" istream="Trades" store="Main">
    <FilterExpression>Trades.qty &lt; 10</FilterExpression>
  </FilterStream>

  <UnionStream id="Unusual" istream="Large Small" store="Main"/>

  <ComputeStream id="Amounts" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="amount">Trades.qty * Trades.price</ColumnExpression>
  </ComputeStream>

  <ExtendStream id="Tidied" istream="Trades" store="Main">
    <ColumnExpression name="symbol">upper(Trades.symbol)</ColumnExpression>
    <ColumnExpression name="fee">Trades.price * 0.001</ColumnExpression>
  </ExtendStream>

  <AggregateStream id="Totals" istream="Trades" store="Main">
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="trades">count(Trades.id)</ColumnExpression>
    <ColumnExpression name="vwap">sum(Trades.qty * Trades.price) / sum(Trades.qty)</ColumnExpression>
  </AggregateStream>
</Platform>
