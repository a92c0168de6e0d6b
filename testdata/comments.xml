<?xml version="1.0" encoding="UTF-8"?>
<!-- Position keeping,
     for the Zürich desk. -->
<Platform version="3.0">
  <Store id="Main" kind="memory" comments="Lost on a restart."/>

  <!-- Fed from /data/*/trades; a */ must not end this comment. -->
  <SourceStream id="Trades" store="Main" comments="One row a fill.">
    <Column name="id" datatype="int64" key="true"/> <!-- from the exchange -->
    <!-- Negative for a sale. -->
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <ComputeStream id="Sizes" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true" comments="As in Trades.">Trades.id</ColumnExpression>
    <ColumnExpression name="lots">
      abs(Trades.qty) /* either way */ / 100 // a round lot
    </ColumnExpression>
    <!-- Prices come later. -->
  </ComputeStream>
  <!-- The end. -->
</Platform>
