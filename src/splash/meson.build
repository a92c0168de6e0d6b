sources += files(
  'lexer.c',
  'parse_expr.c',
  'parse_literal.c',
  'parse_pattern.c',
  'parse_stmt.c',
  'parse_type.c',
  'parser.c',
)
