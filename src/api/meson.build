sources += files(
  'convert.c',
  'job.c',
  'load.c',
)
