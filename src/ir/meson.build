sources += files(
  'builtin.c',
  'comment.c',
  'connector.c',
  'expr.c',
  'project.c',
  'query.c',
  'stmt.c',
  'type.c',
)
