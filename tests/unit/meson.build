# Shared, so that the code is optimised at link time once, and not again for each test.
support = declare_dependency(
  link_with: shared_library(
    'support',
    'support.c',
    link_whole: core_library,
    include_directories: includes,
    dependencies: [libraries, cmocka],
  ),
  include_directories: includes,
  dependencies: [libraries, cmocka],
)

foreach name : ['api', 'builtins', 'containers', 'events', 'expressions', 'hosting', 'join_keys', 'secrets', 'source', 'suggest']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap',
    suite: 'unit',
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
  )
endforeach

projects = custom_target(
  output: 'projects.txt',
  command: [find_program('python3'), files('../cli/ccl_generator.py'), '@OUTPUT@'],
)
test(
  'reprint',
  executable(
    'test_reprint',
    'test_reprint.c',
    projects,
    c_args: '-DPROJECTS="@0@"'.format(projects.full_path()),
    dependencies: support,
  ),
  protocol: 'tap',
  suite: 'unit',
  env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
)

test(
  'fuzz_cases',
  executable(
    'test_fuzz_cases',
    'test_fuzz_cases.c',
    c_args: '-DCASES="@0@"'.format(meson.project_source_root() / 'tests/fuzz/cases'),
    dependencies: [fuzz_targets, support],
  ),
  protocol: 'tap',
  suite: 'unit',
  env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
)

test(
  'functions',
  executable(
    'test_functions',
    'test_functions.c',
    c_args: '-DCASES="@0@"'.format(meson.current_source_dir() / 'functions.txt'),
    dependencies: support,
  ),
  protocol: 'tap',
  suite: 'unit',
  env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
)
