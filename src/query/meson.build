sources += files(
  'expect.c',
  'read.c',
  'run.c',
  'script.c',
  'snippet.c',
  'table.c',
)
