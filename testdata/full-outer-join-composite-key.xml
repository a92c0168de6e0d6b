<Platform version="3.0">
  <Store id="Main" kind="memory"/>

  <SourceStream id="Ours" store="Main">
    <Column name="book" datatype="string" key="true"/>
    <Column name="dealt" datatype="date" key="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <SourceStream id="Theirs" store="Main">
    <Column name="dealt" datatype="date" key="true"/>
    <Column name="account" datatype="string" key="true"/>
    <Column name="qty" datatype="int32"/>
  </SourceStream>

  <JoinStream id="Breaks" istream="Ours Theirs" store="Main">
    <Join type="fullouter" table1="Ours" table2="Theirs" constraints="book=account dealt=dealt"/>
    <ColumnExpression name="book" key="true">Ours.book</ColumnExpression>
    <ColumnExpression name="dealt" key="true">Theirs.dealt</ColumnExpression>
    <ColumnExpression name="gap">ifnull(Ours.qty, 0) - ifnull(Theirs.qty, 0)</ColumnExpression>
  </JoinStream>
</Platform>
