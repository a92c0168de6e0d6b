sources += files(
  'snippet.c',
)
