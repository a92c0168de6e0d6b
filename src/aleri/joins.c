// An Aleri join lists its tables in pairs, in any order. A query joins one more table at each step.
#include "aleri/reader.h"

#include "base/limits.h"
#include "base/suggest.h"

// One <Join>.
typedef struct Link {
    JoinKind kind;
    Pos pos;
    uint32_t table[2]; // indexes into the inputs
    NameRefs words;    // x = y, over and over
    bool is_placed;
} Link;
typedef ARRAY(Link) Links;

enum { WORDS_PER_CONSTRAINT = 3 };

static uint32_t find_table(Reader *reader, XmlNode *node, const char *attribute, const Sources *inputs)
{
    const Name *name = node_name(reader, node, attribute, true);
    if (!name)
        return NOT_FOUND;
    FOR_EACH (input, *inputs)
        if (input->name == name)
            return ARRAY_INDEX(*inputs, input);
    Suggestion suggestion = suggestion_for(reader->context, name->text);
    FOR_EACH (input, *inputs)
        suggestion_consider(&suggestion, input->name->text);
    suggestion_give(&suggestion,
                    report(reader->context, DIAG_JOIN_SHAPE, node_value_pos(reader, node, attribute),
                           "'%s' is not one of the inputs in 'istream'", name->text));
    return NOT_FOUND;
}

static bool are_constraints(const NameRefs *words)
{
    FOR_EACH (word, *words)
        if ((word->name->text[0] == '=') != (ARRAY_INDEX(*words, word) % WORDS_PER_CONSTRAINT == 1))
            return false;
    return words->count % WORDS_PER_CONSTRAINT == 0;
}

static Link read_link(Reader *reader, XmlNode *node, const Sources *inputs)
{
    static const char *const spellings[] = {"inner", "leftouter", "rightouter", "fullouter", NULL};
    Link link = {.pos = node->pos, .words = node_words(reader, node, "constraints")};
    link.table[0] = find_table(reader, node, "table1", inputs);
    link.table[1] = find_table(reader, node, "table2", inputs);
    if (node_require(reader, node, "type"))
        link.kind = (JoinKind)node_choice(reader, node, "type", spellings, JOIN_INNER);
    if (node_require(reader, node, "constraints") && (!link.words.count || !are_constraints(&link.words)))
        report(reader->context, DIAG_BAD_VALUE, node_value_pos(reader, node, "constraints"),
               "'constraints' must be pairs of columns such as \"id=id book=book\"");
    node_ignore(node, (const char *const[]){"secondary", "optimize", NULL});
    return link;
}

// The table that the outer joins hang from.
static uint32_t find_root(const Links *links)
{
    uint32_t root = links->items[0].table[0];
    for (uint32_t step = 0; step < links->count; step++)
        FOR_EACH (link, *links)
            if (link->kind == JOIN_LEFT && link->table[1] == root)
                root = link->table[0];
    return root;
}

static JoinKind mirror(JoinKind kind)
{
    return kind == JOIN_LEFT ? JOIN_RIGHT : kind == JOIN_RIGHT ? JOIN_LEFT : kind;
}

// Adds the link's table that is not yet in the query.
static void place(Reader *reader, Link *link, const Sources *inputs, bool is_mirrored, Select *select)
{
    const uint32_t count = select->sources.count;
    Join join = {.kind = is_mirrored ? mirror(link->kind) : link->kind,
                 .pos = link->pos,
                 .middle = count,
                 .end = count + 1};
    for (const NameRef *word = link->words.items; word < link->words.items + link->words.count;
         word += WORDS_PER_CONSTRAINT) {
        Expr *first = expr_dot(reader->arena, word[0].pos, inputs->items[link->table[0]].name, word[0].name);
        Expr *second = expr_dot(reader->arena, word[2].pos, inputs->items[link->table[1]].name, word[2].name);
        ARRAY_PUSH(reader->arena, join.on,
                   is_mirrored ? (Equality){second, first} : (Equality){first, second});
    }
    ARRAY_PUSH(reader->arena, select->joins, join);
    ARRAY_PUSH(reader->arena, select->sources, inputs->items[link->table[!is_mirrored]]);
    link->is_placed = true;
}

static uint64_t bit(uint32_t table)
{
    return (uint64_t)1 << table;
}

// Takes the links in their written order, as far as each has a table to join to. Returns the tables placed.
static uint64_t place_all(Reader *reader, Links *links, const Sources *inputs, Select *select)
{
    const uint32_t root = find_root(links);
    uint64_t placed = bit(root), optional = 0;
    ARRAY_PUSH(reader->arena, select->sources, inputs->items[root]);
    for (uint32_t i = 0; i < links->count; i++) {
        Link *link = &links->items[i];
        const bool has_first = placed & bit(link->table[0]), has_second = placed & bit(link->table[1]);
        if (has_first == has_second)
            continue;
        place(reader, link, inputs, has_second, select);
        const JoinKind kind = ARRAY_LAST(select->joins).kind;
        if (kind != JOIN_LEFT && (optional & bit(link->table[has_second])))
            report(reader->context, DIAG_JOIN_ORDER, link->pos,
                   "this join is applied after the outer join that may leave out '%s'; another order gives "
                   "other rows",
                   inputs->items[link->table[has_second]].name->text);
        optional |= kind == JOIN_LEFT ? bit(link->table[!has_second]) : kind == JOIN_RIGHT ? placed : 0;
        placed |= bit(link->table[!has_second]);
        i = NOT_FOUND; // start again: an earlier link may fit now
    }
    return placed;
}

static void report_unplaced(Reader *reader, const Links *links, const Sources *inputs, uint64_t placed)
{
    FOR_EACH (link, *links)
        if (!link->is_placed && (placed & bit(link->table[0])))
            report(reader->context, DIAG_JOIN_SHAPE, link->pos,
                   "'%s' and '%s' are joined already, so the joins form a loop",
                   inputs->items[link->table[0]].name->text, inputs->items[link->table[1]].name->text);
    FOR_EACH (input, *inputs)
        if (!(placed & bit(ARRAY_INDEX(*inputs, input))))
            report(reader->context, DIAG_JOIN_SHAPE, input->pos,
                   "no <Join> connects '%s' to the other inputs", input->name->text);
}

void read_joins(Reader *reader, XmlNode *node, Element *element, Select *select)
{
    const uint32_t findings = reader->context->diagnostics.count;
    const Sources inputs = select->sources;
    if (inputs.count > LIMIT_JOIN_SOURCES || node_count_children(node, "Join") > LIMIT_JOIN_SOURCES) {
        report(reader->context, DIAG_LIMIT, node->pos, "a join has more than %d inputs", LIMIT_JOIN_SOURCES);
        return;
    }
    Links links = {0};
    FOR_CHILDREN (child, node, "Join")
        ARRAY_PUSH(&reader->scratch, links, read_link(reader, child, &inputs));
    if (!links.count)
        report(reader->context, DIAG_MISSING, node->pos, "<%s> needs a <Join>", node->name);
    if (links.count && !diagnostics_since(reader->context, findings, GRAVITY_GAP)) {
        select->sources = (Sources){0};
        report_unplaced(reader, &links, &inputs, place_all(reader, &links, &inputs, select));
    }
    if (diagnostics_since(reader->context, findings, GRAVITY_GAP)) {
        element->base.is_broken = true;
        select->sources = inputs;
        select->joins = (Joins){0};
    }
}
