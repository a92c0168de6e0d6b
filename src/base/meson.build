sources += files(
  'arena.c',
  'diagnostic.c',
  'name.c',
  'output.c',
  'secret.c',
  'source.c',
  'suggest.c',
)
