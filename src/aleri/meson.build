sources += files(
  'aleri.c',
  'code.c',
  'connectors.c',
  'fingerprint.c',
  'joins.c',
  'node.c',
  'settings.c',
  'streams.c',
  'xml.c',
  'xml_error.c',
  'xml_position.c',
)
