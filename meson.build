project(
  'aleri2ccl',
  'c',
  version: '0.2.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2', 'b_lto=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DA2C_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wno-sign-conversion',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

libraries = [
  dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('jansson', version: '>= 2.14', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('m'),
]
includes = include_directories('include', 'src')

subdir('src')

program = executable('aleri2ccl', cli_sources, dependencies: core, install: true)

subdir('packaging')
subdir('examples')
subdir('tests/fuzz')

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests/unit')
endif
