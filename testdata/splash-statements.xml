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
      {
        int32 i := 0;
        double total := 0;
        if (getOpcode(Trades) = delete) exit;
        while (1) {
          if (++i > 10) break;
          else if (i % 2) continue;
          else total := total + i;
        }
        if (Trades.qty > 0) { if (Trades.price > 0) i--; } else i := - -i;
        if (not (Trades.qty > 0)) print('no quantity in ', string(Trades.id), '\n');
        while (not (i >= Trades.qty) and i < 1000) i := i + 100;
        switch (Trades.qty) {
          case -1:
          case 0: total := 0; break;
          case 1: { total := 1; }
          default: total := total * 2;
        }
        switch (Trades.symbol) { case 'it\'s': total := -total; }
        i := Trades.qty > 5;
        i := Trades.price;
        ;
        output setOpcode([ id = Trades.id; | total = case when i in (1, 2) then total else 0 end; ], upsert);
      }
    ]]></Method>
  </FlexStream>
</Platform>
