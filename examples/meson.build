# Built here so that it gets the project's warnings and static checks. Users build it with pkg-config.
executable('migrate', 'migrate.c', include_directories: '../include', link_with: api_library)
