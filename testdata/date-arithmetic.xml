<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Deals" store="Main">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="traded" datatype="date"/>
    <Column name="settled" datatype="date"/>
    <Column name="sent" datatype="timestamp"/>
    <Column name="seen" datatype="timestamp"/>
  </SourceStream>

  <ComputeStream id="Delays" istream="Deals" store="Main">
    <ColumnExpression name="id" key="true">Deals.id</ColumnExpression>
    <ColumnExpression name="due">Deals.traded + 86400</ColumnExpression>
    <ColumnExpression name="lag">Deals.settled - Deals.traded</ColumnExpression>
    <ColumnExpression name="latency">Deals.seen - Deals.sent</ColumnExpression>
    <ColumnExpression name="before">Deals.sent - 500</ColumnExpression>
    <ColumnExpression name="late">Deals.seen > Deals.settled</ColumnExpression>
    <ColumnExpression name="epoch">cast(int64, Deals.traded)</ColumnExpression>
    <ColumnExpression name="serial">cast(double, Deals.traded) / 86400</ColumnExpression>
    <ColumnExpression name="twice">cast(int64, Deals.sent + 1) * 2</ColumnExpression>
    <ColumnExpression name="stamp">cast(timestamp, Deals.id)</ColumnExpression>
  </ComputeStream>
</Platform>
