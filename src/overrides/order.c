// CCL defines everything before its use. Generated statements keep their order, but for those that an earlier
// override uses; an added statement goes before its first user.
#include "overrides/merge.h"

#include "ir/ccl.h"
#include "splash/lexer.h"

typedef struct Orderer {
    Merge *merge;
    NameMap elements, others; // the statement that defines each name
} Orderer;

static bool defines_elements(const Definition *definition)
{
    return definition->kind == DEFINITION_ELEMENT || definition->kind == DEFINITION_SPLITTER ||
           definition->kind == DEFINITION_LOAD;
}

static void enter_names(Orderer *orderer, Statement *statement)
{
    const Definition *definition = statement->parsed;
    if (definition->kind == DEFINITION_ADAPTER || definition->kind == DEFINITION_LOCATION)
        return;
    NameMap *map = defines_elements(definition) ? &orderer->elements : &orderer->others;
    const Names names = names_defined(orderer->merge->arena, definition);
    FOR_EACH (name, names)
        if (*name && !name_map_get(map, *name))
            name_map_set(orderer->merge->arena, map, *name, statement);
}

static void use(Orderer *orderer, Statement *user, const NameMap *map, const Name *name)
{
    Statement *used = name ? name_map_get(map, name) : NULL;
    if (used && used != user)
        ARRAY_PUSH(orderer->merge->arena, user->uses, used);
}

static void use_sources(Orderer *orderer, Statement *user, const Sources *sources)
{
    FOR_EACH (source, *sources)
        use(orderer, user, &orderer->elements, source->name);
}

// Columns often share a stream's name, so a word stands for a stream only where the tree says so.
static void use_inputs(Orderer *orderer, Statement *user)
{
    const Definition *definition =
        user->parsed->is_broken && as_element(user->printed) ? user->printed : user->parsed;
    const Element *element = as_element(definition);
    for (uint32_t list = 0; element && element_sources(element, list); list++)
        use_sources(orderer, user, element_sources(element, list));
    if (definition->kind == DEFINITION_SPLITTER)
        use_sources(orderer, user, &((const Splitter *)definition)->select.sources);
    if (definition->kind == DEFINITION_ADAPTER)
        use(orderer, user, &orderer->elements, ((const Adapter *)definition)->target.name);
    const Load *load = DEFINITION_AS(Load, DEFINITION_LOAD, definition);
    for (int list = 0; load && list < 2; list++)
        FOR_EACH (connection, *(list ? &load->references : &load->inputs))
            use(orderer, user, &orderer->elements, connection->outer.name);
}

// Stores, schemas, libraries, modules and globals may be named anywhere in a statement, and so may the stream
// of a typeof().
static void use_words(Orderer *orderer, Statement *user)
{
    Context *context = orderer->merge->context;
    const Anchor anchor = {0, user->parsed->pos};
    Lexer lexer = lexer_start(context, (Code){source_text_at(context, anchor.pos), &anchor, 1});
    Token token, previous = {0};
    bool is_in_typeof = false;
    for (lexer_next(&lexer, &token); token.kind != TOKEN_END && token.pos < user->parsed->end;
         previous = token, lexer_next(&lexer, &token)) {
        if (token.kind == TOKEN_NAME && previous.kind != TOKEN_DOT)
            use(orderer, user, is_in_typeof ? &orderer->elements : &orderer->others, token.name);
        is_in_typeof = token.kind == TOKEN_OPEN_PAREN && previous.keyword == KW_TYPEOF;
    }
}

static void add_written_where(const Merge *merge, Statements *list, bool are_imports)
{
    FOR_EACH (statement, merge->written)
        if (!(*statement)->is_replacing && ((*statement)->parsed->kind == DEFINITION_IMPORT) == are_imports)
            ARRAY_PUSH(merge->arena, *list, *statement);
}

static void add_generated_where(const Merge *merge, Statements *list, bool are_starts)
{
    FOR_EACH (statement, merge->generated)
        if (((*statement)->parsed->kind == DEFINITION_START) == are_starts)
            ARRAY_PUSH(merge->arena, *list,
                       (*statement)->replacement ? (*statement)->replacement : *statement);
}

// Anything may use what is imported, and ADAPTER START may start an added adapter.
static Statements first_order(const Merge *merge)
{
    Statements list = {0};
    add_written_where(merge, &list, true);
    add_generated_where(merge, &list, false);
    add_written_where(merge, &list, false);
    add_generated_where(merge, &list, true);
    return list;
}

// An adapter does not keep a helper, whose rows would then lead nowhere: it is reported for its target.
static void count_uses(const Statement *user, int change)
{
    if (user->parsed->kind != DEFINITION_ADAPTER)
        FOR_EACH (used, user->uses)
            (*used)->user_count += change;
}

// Helpers come before their users, so one pass from the end finds whole chains. A helper that the user has
// replaced stays, but its own helpers may go.
static void drop_unused_helpers(const Merge *merge)
{
    for (uint32_t i = merge->generated.count; i-- > 0;) {
        Statement *statement = merge->generated.items[i];
        if (statement->replacement || !is_helper(statement) || statement->printed->kind != DEFINITION_ELEMENT)
            continue;
        statement->is_dropped = statement->unit->is_touched && !statement->user_count;
        statement->unit->keeps_helper |= !statement->is_dropped;
        if (statement->is_dropped)
            count_uses(statement, -1);
    }
}

// Depth first, without recursion. Of a loop, one use is left before its definition, for the check to report.
static void place(Merge *merge, Statement *first, Statements *stack)
{
    for (Statement *next = first; next || stack->count;) {
        if (next && !next->is_placed && !next->is_dropped) {
            next->is_placed = true;
            ARRAY_PUSH(merge->arena, *stack, next);
        }
        if (!stack->count)
            return;
        Statement *top = ARRAY_LAST(*stack);
        next = top->next_use < top->uses.count ? top->uses.items[top->next_use++] : NULL;
        if (!next)
            ARRAY_PUSH(merge->arena, merge->merged, stack->items[--stack->count]);
    }
}

void order_statements(Merge *merge)
{
    Orderer orderer = {merge};
    const Statements list = first_order(merge);
    FOR_EACH (statement, list)
        enter_names(&orderer, *statement);
    FOR_EACH (statement, list) {
        use_inputs(&orderer, *statement);
        use_words(&orderer, *statement);
        count_uses(*statement, 1);
    }
    drop_unused_helpers(merge);
    Statements stack = {0};
    FOR_EACH (statement, list)
        place(merge, *statement, &stack);
}
