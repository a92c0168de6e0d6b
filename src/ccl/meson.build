sources += files(
  'config.c',
  'layout.c',
  'print.c',
  'print_element.c',
  'print_expr.c',
  'print_query.c',
  'print_stmt.c',
  'print_type.c',
)
