<Platform version="3.0">
  <Global><![CDATA[
    eventCache(Trades) everywhere;
    int32 emit() { output [ id = 1; | ]; }
  ]]></Global>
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
      vector(int32) numbers;
      break;
      switch (Trades.qty) { case 1: continue; }
      switch (Trades.qty) { case Trades.id: break; }
      case 2: return 1;
      for (n in numbers where id = 1) print('x');
      Trades_stream[Trades].qty := 1;
      Trades.qty + 1 := 2;
    ]]></Method>
  </FlexStream>
</Platform>
