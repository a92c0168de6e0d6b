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
      typeof(Totals) row;
      [ int32 id; | int32 large; ] flag := [ id = 1; | large = Trades.qty > 100 ];
      row.id := Trades.id;
      row.total := Trades.qty;
      output row;
      output [ id = 1; | total = 2; total = 2; ];
      output [ id = 2; | total = 2; total = 3; ];
      output [ id = 3; id = 3; total = null ];
      output [ id = 4; | totl = 1.0; ];
      if (Trades.qty < 0) output [ | total = 1.0; ];
      output setOpcode([ id = Trades_old.id; | ], safedelete);
      if (Trades.qty = 0) output Trades;
    ]]></Method>
  </FlexStream>
</Platform>
