<Platform version="3.0">
  <Store id="mem" kind="memory"/>
  <Store id="a" kind="log" file="data/a/" fullsize="16"/>
  <Store id="b" kind="log" file="data/b" fullsize="16"/>
  <SourceStream id="Quotes" store="a">
    <Column name="symbol" datatype="string" key="true"/>
    <Column name="bid" datatype="double"/>
  </SourceStream>
  <CopyStream id="Away" istream="Quotes" store="b"/>
  <CopyStream id="Back" istream="Away" store="a"/>
  <CopyStream id="AwayAgain" istream="Back" store="b"/>
  <CopyStream id="InMemory" istream="Quotes" store="mem"/>
  <CopyStream id="Detoured" istream="InMemory" store="a"/>
</Platform>
