// The order in which a pattern's events must come. Aleri writes the operators as words, and CCL as signs.
#include "splash/parser.h"

static bool accept_operator(Parser *parser, PatternKind kind)
{
    static const struct {
        Keyword word;
        TokenKind sign;
    } spellings[] = {
        [PATTERN_NOT] = {KW_NOT, TOKEN_BANG},
        [PATTERN_AND] = {KW_AND, TOKEN_DOUBLE_AMPERSAND},
        [PATTERN_OR] = {KW_OR, TOKEN_DOUBLE_BAR},
        [PATTERN_SEQUENCE] = {KW_FBY, TOKEN_COMMA},
    };
    return parser->dialect == DIALECT_ALERI ? parser_accept_word(parser, spellings[kind].word)
                                            : parser_accept(parser, spellings[kind].sign);
}

// term = name | not term | "(" pattern ")"
static Pattern *parse_term(Parser *parser)
{
    Pattern *pattern = NEW(parser->arena, Pattern);
    parser_descend(parser);
    if (accept_operator(parser, PATTERN_NOT)) {
        pattern->kind = PATTERN_NOT;
        ARRAY_PUSH(parser->arena, pattern->parts, parse_term(parser));
    } else if (parser_accept(parser, TOKEN_OPEN_PAREN)) {
        pattern = parse_pattern(parser);
        parser_expect(parser, TOKEN_CLOSE_PAREN);
    } else {
        pattern->event = parser_expect_name(parser, "an event's name");
    }
    parser->depth--;
    return pattern;
}

// The kinds are in order of precedence, tightest first. Counts the kinds of operator met.
static Pattern *parse_operands(Parser *parser, PatternKind kind, unsigned *kinds_met)
{
    if (kind == PATTERN_NOT)
        return parse_term(parser);
    Pattern compound = {.kind = kind};
    do
        ARRAY_PUSH(parser->arena, compound.parts, parse_operands(parser, kind - 1, kinds_met));
    while (accept_operator(parser, kind));
    if (compound.parts.count == 1)
        return compound.parts.items[0];
    *kinds_met |= 1U << kind;
    return CLONE(parser->arena, Pattern, &compound);
}

// pattern = term { ( and | or | followed_by ) term }
Pattern *parse_pattern(Parser *parser)
{
    const Pos pos = parser->token.pos;
    unsigned kinds_met = 0;
    Pattern *pattern = parse_operands(parser, PATTERN_SEQUENCE, &kinds_met);
    if (parser->dialect == DIALECT_ALERI && __builtin_popcount(kinds_met) > 1 && !parser->is_stuck)
        report(parser->context, DIAG_PRECEDENCE, pos,
               "'and' is read as binding tighter than 'or', and both tighter than 'fby'");
    return pattern;
}
