sources += files(
  'confirm.c',
  'findings.c',
  'order.c',
  'overrides.c',
  'statements.c',
)
