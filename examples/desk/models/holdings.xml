<?xml version="1.0" encoding="UTF-8"?>
<!-- Compares the desk's holdings with the custodian's, and files the breaks. -->
<Platform version="3.0">
  <DataLocation id="warehouse" type="db_out">
    <LocationParam name="server" value="db.example"/>
    <LocationParam name="user" value="loader"/>
    <LocationParam name="password" value="not-a-real-one"/>
  </DataLocation>

  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main" restrictAccess="query:desk">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int64"/>
  </SourceStream>

  <SourceStream id="Custody" store="Main">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="qty" datatype="int64"/>
  </SourceStream>

  <AggregateStream id="Holdings" istream="Trades" store="Main">
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="qty">sum(Trades.qty)</ColumnExpression>
  </AggregateStream>

  <JoinStream id="Gaps" istream="Holdings Custody" store="Main">
    <Join type="fullouter" table1="Holdings" table2="Custody" constraints="symbol=symbol"/>
    <ColumnExpression name="symbol" key="true">Holdings.symbol</ColumnExpression>
    <ColumnExpression name="gap">ifnull(Holdings.qty, 0) - ifnull(Custody.qty, 0)</ColumnExpression>
  </JoinStream>

  <!-- Gaps of up to 100 shares settle by themselves. -->
  <FilterStream id="Breaks" istream="Gaps" store="Main">
    <OutConnection name="Archive" location="warehouse">
      <ConnectionParam name="table" value="BREAKS"/>
    </OutConnection>
    <FilterExpression>abs(Gaps.gap) > 100</FilterExpression>
  </FilterStream>
</Platform>
