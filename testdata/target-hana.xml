<Platform version="3.0">
  <Global><![CDATA[
    date opened := undate('2010-05-04 08:00:00');
    dictionary(date, timestamp) seen;
    string dateLabel := 'date and timestamp';
    timestamp stamp(date day1) { return cast(timestamp, day1); }
  ]]></Global>
  <Store id="mem" kind="memory"/>
  <SourceStream id="Ticks" store="mem">
    <Column name="day1" datatype="date" key="true"/>
    <Column name="at" datatype="timestamp"/>
  </SourceStream>
  <ExtendStream id="Stamped" istream="Ticks" store="mem">
    <ColumnExpression name="today">sysdate()</ColumnExpression>
    <ColumnExpression name="instant">firstnonnull(Ticks.at, systimestamp())</ColumnExpression>
    <ColumnExpression name="number">date(Ticks.day1)</ColumnExpression>
  </ExtendStream>
</Platform>
