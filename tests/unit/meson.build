support = static_library('support', 'support.c', dependencies: [core, cmocka])

foreach name : ['api', 'builtins', 'containers', 'expressions', 'join_keys', 'secrets', 'source', 'suggest']
  test(
    name,
    executable('test_' + name, 'test_' + name + '.c', link_with: support, dependencies: [core, cmocka]),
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
    link_with: support,
    dependencies: [core, cmocka],
  ),
  protocol: 'tap',
  suite: 'unit',
  env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
)
