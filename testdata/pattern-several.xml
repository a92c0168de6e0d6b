<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <SourceStream id="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>
  <SourceStream id="Quotes" store="mem">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <PatternStream id="Alerts" istream="Trades Quotes" store="mem">
    <InputWindow stream="Trades" type="time" value="60"/>
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Local><![CDATA[
      int32 raised := 0;
      int32 raise(int32 n, double x) { raised++; output setOpcode([ id = n; | total = x; ], upsert); }
    ]]></Local>
    <Pattern><![CDATA[
      within 5 seconds from Trades[id=k; ALERI_OPS=insert] as made, Trades[id=k; ALERI_OPS=delete] as gone on made fby gone
      { raise(k, made.price); }
    ]]></Pattern>
    <Pattern><![CDATA[
      within 5 seconds from Trades[ALERI_OPS=op; qty=n; id=n] as t, Quotes as q on t fby q
      { raise(op, q.bid); }
    ]]></Pattern>
  </PatternStream>
</Platform>
