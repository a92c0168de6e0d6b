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
  <PatternStream id="Both" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 2 minutes from Trades[symbol=s] as t, Quotes[symbol=s; bid=b] as q on t and q
      output [ id = t.id; | total = b; ];
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Either" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 1 hours from Trades[qty=100; price=p] as t, Quotes[symbol='X'; bid=p] as q on t or q
      output [ id = 1; | total = p; ];
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Unquoted" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 30 seconds from Trades[symbol=s] as t, Quotes[symbol=s] as q on t fby not(q)
      output [ id = t.id; | total = t.price; ];
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Nested" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 90 seconds
      from Trades[symbol=s] as a, Trades[symbol=s; qty=-1] as b, Quotes[symbol=s] as c, Quotes[symbol=s] as d
      on a fby (b or c) fby not d
      { if (isnull(b)) output [ id = a.id; | total = c.bid; ]; }
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Unbracketed" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Trades as b, Quotes as c on a fby b and c
      output [ id = a.id; | total = c.bid; ];
    ]]></Pattern>
  </PatternStream>
</Platform>
