cli_sources = files(
  'check.c',
  'console.c',
  'convert.c',
  'diff.c',
  'explain.c',
  'main.c',
  'options.c',
  'parallel.c',
  'reporter.c',
  'tally.c',
  'tree.c',
)
