sources += files(
  'arena.c',
  'array.c',
  'block.c',
  'diagnostic.c',
  'host.c',
  'name.c',
  'output.c',
  'relay.c',
  'secret.c',
  'source.c',
  'suggest.c',
  'text.c',
)
