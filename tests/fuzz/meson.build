# As an archive, the program gives its reader of settings without its main().
program_parts = static_library(
  'program_parts',
  objects: program.extract_all_objects(recursive: false),
  build_by_default: false,
)
fuzz_targets = declare_dependency(sources: 'targets.c', link_with: program_parts, include_directories: '.')

if get_option('fuzzer')
  executable(
    'fuzzer',
    'libfuzzer.c',
    'mutate.c',
    dependencies: [fuzz_targets, core],
    link_args: '-fsanitize=fuzzer',
  )
endif
