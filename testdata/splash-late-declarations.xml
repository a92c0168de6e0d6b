<Platform version="3.0">
  <Global><![CDATA[
    int32 level := 1;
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
      double total := 0;
      total := Trades.price;
      // doubled only now
      double twice := total * 2, spare;
      typedef int64 wide;
      while (total > -100 and total < 10) {
        total++;
        wide step := 2;
        total := total + step;
      }
      total := total + level;
      int32 level := level + 1;
      switch (level) {
        case 1:
          int32 bonus := 5;
          total := total + bonus;
        case 2:
          bonus := 6;
      }
      output [ id = level; | total = total + twice; ];
    ]]></Method>
  </FlexStream>
</Platform>
