sources += files(
  'excerpt.c',
  'plain.c',
)
