sources += files(
  'facts.c',
  'outline.c',
  'record.c',
  'summary.c',
  'verdict_facts.c',
)
