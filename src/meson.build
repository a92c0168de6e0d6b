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
subdir('overrides')
subdir('diff')
subdir('interp')
subdir('engine')
subdir('events')
subdir('query')
subdir('report')
subdir('validate')
subdir('assessment')
subdir('page')
subdir('api')
subdir('cli')

core_library = static_library('core', sources, include_directories: includes, dependencies: libraries)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: libraries)

# The program does not use this: with the same objects linked in, it starts sooner and is optimised as a whole.
# Callers lay out the API's structs, which any minor release may extend, so that is part of the soname.
version_parts = meson.project_version().split('.')
exports = meson.current_source_dir() / 'api/exports.map'
api_library = shared_library(
  'aleri2ccl',
  link_whole: core_library,
  dependencies: libraries,
  link_args: '-Wl,--version-script=' + exports,
  link_depends: exports,
  version: meson.project_version(),
  soversion: version_parts[0] + '.' + version_parts[1],
  install: true,
)
