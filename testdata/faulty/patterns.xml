<Platform version="3.0">
  <Global><![CDATA[
    int32 limit := 5;
  ]]></Global>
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
  <PatternStream id="Unlisted" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Trades as b on a fby c { }
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Twice" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Quotes as a on a fby a { }
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Tests" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades[qty=limit; symbol=5; size=1] as a, Quotes[bid=s; symbol=s] as b on a fby b { }
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Hidden" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Trades as b on a fby b output [ id = a.rowid; | ];
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Stranger" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 seconds from Trades as a, Quotes as b on a fby b { }
    ]]></Pattern>
  </PatternStream>
  <PatternStream id="Endless" istream="Trades Quotes" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      within 5 from Trades as a on a
    ]]></Pattern>
  </PatternStream>
</Platform>
