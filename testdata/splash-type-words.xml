<Platform version="3.0">
  <Global><![CDATA[
    int32 int32Count := int32('7'); // an int32, not an int64
    int64 my_int64 := cast(int64, int32Count);
    string kind := 'int32 or double';
    double doubled(double undouble) { return undouble * 2; }
  ]]></Global>
</Platform>
