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
