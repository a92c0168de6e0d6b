sources += files(
  'advice.c',
  'csv_cells.c',
  'csv_reader.c',
  'inputs.c',
  'paths.c',
  'reader.c',
  'route.c',
  'rows.c',
  'source.c',
  'text_stream.c',
  'write.c',
  'xml_reader.c',
)
