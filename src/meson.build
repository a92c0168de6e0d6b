# Each folder includes only from those before it.
sources = []
subdir('base')
subdir('ir')
subdir('splash')
subdir('aleri')
subdir('ccl')
subdir('sema')
subdir('rules')
subdir('migrate')
subdir('diff')
subdir('interp')
subdir('engine')
subdir('report')
subdir('api')
subdir('cli')

core = declare_dependency(
  link_with: static_library('aleri2ccl', sources, include_directories: includes, dependencies: libraries),
  include_directories: includes,
  dependencies: libraries,
)
