sources += files(
  'check.c',
  'convert.c',
  'job.c',
  'load.c',
  'overrides.c',
)
