<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Trades" store="Main">
    <Column name="id" datatype="int64" key="true"/>
    <Column name="symbol" datatype="string"/>
    <Column name="qty" datatype="int32"/>
    <Column name="price" datatype="double"/>
  </SourceStream>

  <ComputeStream id="Placed" istream="Trades" store="Main">
    <ColumnExpression name="id" key="true">Trades.id</ColumnExpression>
    <ColumnExpression name="entities">Trades.qty &lt; 1 or &#49; &gt; Trades.first</ColumnExpression>
    <ColumnExpression name="cdata"><![CDATA[Trades.qty < 1]]> or <![CDATA[Trades.second]]></ColumnExpression>
    <ColumnExpression name="accents">concat('é€', Trades.third)</ColumnExpression>
    <ColumnExpression name="lines">
      Trades.qty + <!-- a remark -->
    	Trades.fourth
    </ColumnExpression>
  </ComputeStream>
</Platform>
