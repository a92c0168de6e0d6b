sources += files(
  'assess.c',
  'check.c',
  'convert.c',
  'diff.c',
  'eval.c',
  'job.c',
  'load.c',
  'overrides.c',
  'report.c',
  'run.c',
  'running.c',
  'validate.c',
)
