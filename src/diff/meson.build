sources += files(
  'code.c',
  'compare.c',
  'definition.c',
  'element.c',
  'outline.c',
  'query.c',
  'sketch.c',
)
