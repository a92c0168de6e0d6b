<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <FlexStream id="Totals" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Method name="main" stream="Trades"><![CDATA[
      xml note := xmlelement(trade, xmlattributes(Trades.symbol as symbol, string(Trades.qty) as qty), xmlparse('<ok/>'));
      print(xmlserialize(xmlconcat(note, xmlelement(done))));
      output setOpcode([ id = Trades.id; | total = length(xmlserialize(note)); ], upsert);
    ]]></Method>
  </FlexStream>
  <AggregateStream id="Lists" istream="Trades" store="mem">
    <ColumnExpression name="symbol" key="true">Trades.symbol</ColumnExpression>
    <ColumnExpression name="list">xmlserialize(xmlagg(xmlelement(trade, xmlattributes(string(Trades.id) as id))))</ColumnExpression>
  </AggregateStream>
</Platform>
