// An element may take several nodes: an input before its filter, a window for each KEEP in FROM, and one for
// each join but the last.
#include "engine/build.h"

#include "engine/ager.h"
#include "engine/producers.h"
#include "engine/retention.h"
#include "sema/join_key.h"

// A project, or one loading of a module.
typedef struct Instance {
    Engine *engine;
    Globals globals;
    GHashTable *nodes; // for each element, the one that has its rows
} Instance;

// One element on its way to being nodes.
typedef struct Builder {
    Instance *instance;
    const Element *element;
    Compiler compiler;
} Builder;

static Arena *arena_of(const Builder *builder)
{
    return &builder->instance->engine->machine.arena;
}

// It has no place in the order until add_node.
static Node *node_new(Engine *engine, const Element *element, const Schema *schema, Shape shape)
{
    Node *node = NEW(&engine->machine.arena, Node);
    *node = (Node){.relation = {element, schema, shape}, .engine = engine, .machine = &engine->machine};
    node->actor.identity = element && element->base.name ? element->base.name->hash : 0;
    if (schema) {
        node->pool = machine_pool(node->machine, schema);
        node->relation.table.key = shape == SHAPE_STREAM ? (Indexes){0} : schema->key;
    }
    return node;
}

static Node *part_new(const Builder *builder, const Schema *schema, Shape shape)
{
    return node_new(builder->instance->engine, builder->element, schema, shape);
}

static void add_node(Node *node)
{
    Engine *engine = node->engine;
    node->number = engine->nodes.count;
    ARRAY_PUSH(&engine->machine.arena, engine->nodes, node);
}

static void connect(Node *input, Node *reader)
{
    if (!input->readers.count || ARRAY_LAST(input->readers) != reader)
        ARRAY_PUSH(&input->machine->arena, input->readers, reader);
}

static void copy_from(Builder *builder, Node *node, Node *input, Expr *filter)
{
    connect(input, node);
    scan_new(node, &(Select){.copies_all = true, .where = filter}, (Feed){input, 0, 1}, &builder->compiler);
}

// KEEP on a stream gives it a window whose rows are told apart by their arrival, unless it has a key.
static Node *input_for(Builder *builder, const Source *source, bool needs_rows)
{
    Node *input = g_hash_table_lookup(builder->instance->nodes, source->element);
    const bool is_limited = source->keep && source->keep->kind != KEEP_ALL;
    const Shape shape = input->relation.shape;
    if (!is_limited &&
        (shape == SHAPE_WINDOW ||
         (!source->keep && (!needs_rows || (shape == SHAPE_STREAM && !input->relation.schema->key.count)))))
        return input;
    Node *window = part_new(builder, input->relation.schema, SHAPE_WINDOW);
    if (input->relation.schema->key.count)
        copy_from(builder, window, input, NULL);
    else
        numbering_new(window, input);
    connect(input, window);
    window->retention = retention_new(window, source->keep, &builder->compiler);
    add_node(window);
    return window;
}

static Feed tuples_of(Builder *builder, const Join *join, Feed left, Feed right)
{
    const bool has_stream =
        left.node->relation.shape == SHAPE_STREAM || right.node->relation.shape == SHAPE_STREAM;
    Node *node = part_new(builder, join_tuple_schema(arena_of(builder), left, right),
                          has_stream ? SHAPE_STREAM : SHAPE_WINDOW);
    node->allows_null_keys = true;
    join_new(node, join, left, right, NULL, NULL, &builder->compiler);
    connect(left.node, node);
    connect(right.node, node);
    add_node(node);
    return (Feed){node, left.first, right.end};
}

// What a full join's key was written as, if the options have it merged in `select`.
static const Expr *merge_full_join_keys(Builder *builder, Select *select)
{
    if (!builder->instance->engine->options.merges_full_join_keys ||
        builder->element->stream_kind != STREAM_JOIN || !join_is_sound(select))
        return NULL;
    const Item *key = join_merge_keys(arena_of(builder), select, join_analyze(arena_of(builder), select));
    return key ? key->expr : NULL;
}

static void build_query(Builder *builder, Node *node, const Select *written)
{
    if (written->matching) {
        compiler_obstruct(&builder->compiler, written->pos, "it has a pattern");
        return;
    }
    Select *merged = written->joins.count ? CLONE(arena_of(builder), Select, written) : NULL;
    const Expr *unmerged_key = merged ? merge_full_join_keys(builder, merged) : NULL;
    const Select *select = merged ? merged : written;
    Feed feeds[LIMIT_JOIN_SOURCES] = {0}; // each side, at the number of its first source
    for (uint32_t i = 0; i < select->sources.count; i++)
        feeds[i] = (Feed){input_for(builder, &select->sources.items[i], select->joins.count > 0), i, i + 1};
    FOR_EACH (join, select->joins) {
        const Feed left = feeds[join->first], right = feeds[join->middle];
        if (join != &ARRAY_LAST(select->joins) || select->grouping) {
            feeds[join->first] = tuples_of(builder, join, left, right);
            continue;
        }
        connect(left.node, node);
        connect(right.node, node);
        join_new(node, join, left, right, select, unmerged_key, &builder->compiler);
        return;
    }
    connect(feeds[0].node, node);
    (select->grouping ? aggregation_new : scan_new)(node, select, feeds[0], &builder->compiler);
}

static void build_flex(Builder *builder, Node *node, const Flex *flex)
{
    Node **inputs = NEW_MANY(arena_of(builder), Node *, flex->inputs.count);
    for (uint32_t i = 0; i < flex->inputs.count; i++)
        connect(inputs[i] = input_for(builder, &flex->inputs.items[i], false), node);
    flex_new(node, flex, inputs, &builder->compiler);
}

// Opcodes are checked first, then comes the filter, and then retention and ageing.
static void build_input(Builder *builder, Node *node)
{
    const Element *element = builder->element;
    Node *entrance =
        element->filter || element->aging ? part_new(builder, element->schema, node->relation.shape) : node;
    entrance->is_entrance = true;
    entrance->first_generated =
        element->autogenerate ? compile_expr(&builder->compiler, element->autogenerate->from) : NULL;
    g_hash_table_insert(builder->instance->engine->inputs, (void *)element, entrance);
    if (entrance == node)
        return;
    add_node(entrance);
    copy_from(builder, node, entrance, element->filter);
}

// Gives the node what the compiler has found out, and its place in the order.
static void complete(Node *node, Compiler *compiler)
{
    compiler_finish(compiler);
    node->relation.obstacle = compiler->obstacle;
    node->relation.probes = compiler->probes;
    node->global_uses = compiler->global_uses;
    node->engine->stamps_rows |= compiler->reads_stamps;
    add_node(node);
}

static Compiler compiler_for(Instance *instance)
{
    return (Compiler){&instance->engine->machine, &instance->globals, instance->engine->options.has_probes};
}

// Null if the element is of a kind that can run.
static const char *why_not(const Builder *builder)
{
    static const char *const reasons[] = {
        [ROLE_ERRORS] = "it is an error stream",
        [ROLE_REFERENCE] = "it reads a database",
        [ROLE_PREDICTION] = "it runs a HANA model",
        [ROLE_MODULE_OUTPUT] = "it is a module's output",
    };
    const Element *element = builder->element;
    return element->base.is_broken || !element->schema ? "it has an error" : reasons[element->role];
}

static void build_element(Instance *instance, const Element *element)
{
    Builder builder = {instance, element, compiler_for(instance)};
    const bool is_keyed_stream = element->shape == SHAPE_STREAM && element->key_pos;
    Node *node = part_new(&builder, element->schema, is_keyed_stream ? SHAPE_DELTA : element->shape);
    if (why_not(&builder)) {
        compiler_obstruct(&builder.compiler, element->base.pos, why_not(&builder));
    } else {
        for (uint32_t i = 0; element->locals && i < element->locals->block.statements.count; i++)
            ARRAY_PUSH(arena_of(&builder), node->declarations,
                       compile_routine(&builder.compiler, element->locals->block.statements.items[i]));
        if (element->visibility == VISIBILITY_INPUT)
            build_input(&builder, node);
        else if (element->flex)
            build_flex(&builder, node, element->flex);
        FOR_EACH (select, element->selects)
            build_query(&builder, node, select);
        node->retention = retention_new(node, element->keep, &builder.compiler);
        node->ager = element->aging ? ager_new(node, element->aging, &builder.compiler) : NULL;
    }
    complete(node, &builder.compiler);
    g_hash_table_insert(instance->nodes, (void *)element, node);
}

// Each declaration is a node without rows, so that one that can't run leaves out only those who use it.
static void build_global(Instance *instance, const Stmt *declaration)
{
    Arena *arena = &instance->engine->machine.arena;
    Compiler compiler = compiler_for(instance);
    Node *node = node_new(instance->engine, NULL, NULL, SHAPE_STREAM);
    ARRAY_PUSH(arena, node->declarations, compile_routine(&compiler, declaration));
    FOR_EACH (declarator, declaration->declarators) {
        const Variable *variable = declarator->variable;
        ARRAY_PUSH(arena, compiler.global_uses, (GlobalUse){compiler_place(&compiler, variable), true});
        if (variable->role == VARIABLE_PARAMETER && !declarator->initial)
            compiler_obstruct(&compiler, variable->pos,
                              arena_format(arena, "the parameter '%s' has no value", variable->name->text));
    }
    complete(node, &compiler);
}

static void build_instance(Instance *instance, const Project *project)
{
    FOR_EACH (block, project->globals)
        FOR_EACH (declaration, (*block)->block.statements)
            if ((*declaration)->kind == STMT_VARIABLES)
                build_global(instance, *declaration);
    FOR_EACH (element, project->elements)
        build_element(instance, *element);
    g_clear_pointer(&instance->globals.places, g_hash_table_unref);
}

static bool is_timed(const Node *node)
{
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->next_due)
            return true;
    return node->retention || node->ager;
}

static bool has_same_key(const Node *a, const Node *b)
{
    const Indexes x = a->relation.table.key, y = b->relation.table.key;
    for (uint32_t i = 0; i < MIN(x.count, y.count); i++)
        if (a->relation.schema->columns.items[x.items[i]].name !=
            b->relation.schema->columns.items[y.items[i]].name)
            return false;
    return x.count && x.count == y.count;
}

// A guess, which only prefetching rests on: a window with the key's names below an input has the event's key.
static void find_same_keyed(Node *input)
{
    enum { MOST = 4 };
    for (uint32_t i = 0; i <= input->same_keyed.count; i++)
        FOR_EACH (reader, (i ? input->same_keyed.items[i - 1] : input)->readers)
            if (input->same_keyed.count < MOST && has_same_key(input, *reader))
                ARRAY_PUSH(&input->machine->arena, input->same_keyed, *reader);
}

// random() must not depend on how an element is split, so a helper takes after the element that it serves.
static void inherit_identity(Node *node)
{
    if (node->relation.element && node->relation.element->visibility == VISIBILITY_LOCAL &&
        node->readers.count == 1)
        node->actor.identity = node->readers.items[0]->actor.identity;
}

void build_nodes(Engine *engine, const Project *project)
{
    engine->inputs = g_hash_table_new(NULL, NULL);
    engine->outputs = g_hash_table_new(NULL, NULL);
    build_instance(&(Instance){engine, .nodes = engine->outputs}, project);
    leave_out_dependents(engine);
    FOR_EACH (element, project->elements)
        ((Node *)engine_relation(engine, *element))->is_visible = true;
    for (uint32_t i = engine->nodes.count; i-- > 0;)
        inherit_identity(engine->nodes.items[i]);
    FOR_EACH (node, engine->nodes) {
        if (is_timed(*node) && !(*node)->relation.obstacle.reason)
            ARRAY_PUSH(&engine->machine.arena, engine->timed, *node);
        if ((*node)->is_entrance)
            find_same_keyed(*node);
    }
}
