sources += files(
  'excerpt.c',
  'github.c',
  'json.c',
  'json_text.c',
  'junit.c',
  'plain.c',
  'row_table.c',
  'sarif.c',
)
