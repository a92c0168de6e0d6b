install_headers('../include/aleri2ccl.h')

# Given the library itself, meson would require GLib's and libxml2's headers of every user.
import('pkgconfig').generate(
  name: 'aleri2ccl',
  description: 'Migrates Aleri Streaming Platform models to Event Stream Processor CCL',
  libraries: ['-L${libdir}', '-laleri2ccl'],
)

custom_target(
  'manual',
  output: ['aleri2ccl.1', 'aleri2ccl.bash'],
  input: ['from_help.py', 'aleri2ccl.1.in', 'completion.bash.in'],
  command: [find_program('python3'), '@INPUT0@', program, '@INPUT1@', '@INPUT2@', '@OUTPUT@'],
  install: true,
  install_dir: [get_option('mandir') / 'man1', get_option('datadir') / 'bash-completion/completions'],
  install_mode: 'rw-r--r--',
)

documents = get_option('datadir') / 'doc/aleri2ccl'
install_data('../README.md', '../CHANGELOG.md', install_dir: documents)
install_data('../examples/migrate.c', install_dir: documents / 'examples')
install_subdir('../docs', install_dir: documents)
