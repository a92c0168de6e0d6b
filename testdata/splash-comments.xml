<Platform version="3.0">
  <Global><![CDATA[
    /** before a variable */
    int32 limit := /* inside it */ 5; // after it

    // before a function
    int32 twice(int32 n /* a parameter */) // after its head
    {
      return n * 2; /* after a return */
      // closing a body
    } // after a function
    // closing the declarations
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
    <Local><![CDATA[
      // alone in the declarations
    ]]></Local>
    <Method name="main" stream="Trades"><![CDATA[
      // before the block
      { // after the brace
        int32 i := 0;
        if (i > limit) // after a condition
          i := 1; // after a branch
        // before an else
        else /* after an else */ i := 2;
        if (i = 1) {
          // alone in a block
        } // between branches
        else if (i = 2) { i++; } // after a block
        switch (i) {
          // before a label
          case 1: // after a label
            break;
        }
        /* several
           lines */
        output [ id = i; // after a key
                 | total = 1.0; /* after a field */ ];
      }
      // after the block
    ]]></Method>
  </FlexStream>
  <PatternStream id="Pairs" istream="Trades" store="mem">
    <Column name="id" datatype="int32" key="true"/>
    <Column name="total" datatype="double"/>
    <Pattern><![CDATA[
      // before the rule
      within 5 seconds // after the interval
      from Trades as a, /* between events */ Trades as b
      on a fby b // after the pattern
      output [ id = b.id; | total = a.price; ]; // after the action
    ]]></Pattern>
  </PatternStream>
</Platform>
