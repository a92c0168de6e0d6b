sources += files(
  'check.c',
  'convert.c',
  'diff.c',
  'eval.c',
  'job.c',
  'load.c',
  'overrides.c',
  'run.c',
  'running.c',
  'validate.c',
)
