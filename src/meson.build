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

core_library = static_library('aleri2ccl', sources, include_directories: includes, dependencies: libraries)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: libraries)
