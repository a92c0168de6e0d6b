sources += files(
  'expressions.c',
  'forward.c',
  'gaps.c',
  'grouping.c',
  'helpers.c',
  'join.c',
  'join_stage.c',
  'migrate.c',
  'spellings.c',
  'stores.c',
  'truth.c',
)
