sources += files(
  'builtin.c',
  'comment.c',
  'expr.c',
  'project.c',
  'query.c',
  'stmt.c',
  'type.c',
)
