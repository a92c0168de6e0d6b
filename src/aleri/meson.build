sources += files(
  'aleri.c',
  'connectors.c',
  'joins.c',
  'node.c',
  'streams.c',
  'xml.c',
  'xml_error.c',
  'xml_position.c',
)
