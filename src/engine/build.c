// An element may take several nodes: an input before its filter, a window for each KEEP in FROM, and one for
// each join but the last.
#include "engine/build.h"

#include "engine/ager.h"
#include "engine/producers.h"
#include "engine/retention.h"
#include "interp/cache.h"
#include "ir/ccl.h"
#include "sema/join_key.h"

// A project, or one loading of a module.
typedef struct Instance {
    Engine *engine;
    Globals globals;
    GHashTable *nodes;      // for each element, the one that has its rows
    struct Instance *outer; // null for the project
    const Load *load;
    uint32_t depth;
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
    const Name *name = element ? element->base.name : NULL;
    const Name *spelling =
        name && engine->options.spellings ? name_map_get(engine->options.spellings, name) : NULL;
    node->actor.identity = spelling ? spelling->hash : name ? name->hash : 0;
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

// Only an element's first list of inputs can have event caches.
static Node **inputs_for(Builder *builder, Node *node, const Sources *sources, bool needs_rows)
{
    Node **inputs = NEW_MANY(arena_of(builder), Node *, sources->count);
    for (uint32_t i = 0; i < sources->count; i++)
        inputs[i] = input_for(builder, &sources->items[i], needs_rows);
    if (sources != element_sources(builder->element, 0))
        return inputs;
    FOR_EACH (cache, builder->compiler.caches) {
        ARRAY_PUSH(arena_of(builder), node->caches, (CacheFeed){*cache, inputs[cache_source(*cache)]});
        connect(inputs[cache_source(*cache)], node);
    }
    return inputs;
}

static void build_query(Builder *builder, Node *node, const Select *written)
{
    Node **inputs = inputs_for(builder, node, &written->sources, written->joins.count > 0);
    if (node->caches.count && !node->producers.count &&
        (written->matching || written->joins.count || written->grouping))
        cache_feeder_new(node);
    if (written->matching) {
        for (uint32_t i = 0; i < written->sources.count; i++)
            connect(inputs[i], node);
        matching_new(node, written, inputs, &builder->compiler);
        return;
    }
    Select *merged = written->joins.count ? CLONE(arena_of(builder), Select, written) : NULL;
    const Expr *unmerged_key = merged ? merge_full_join_keys(builder, merged) : NULL;
    const Select *select = merged ? merged : written;
    Feed feeds[LIMIT_JOIN_SOURCES] = {0}; // each side, at the number of its first source
    for (uint32_t i = 0; i < select->sources.count; i++)
        feeds[i] = (Feed){inputs[i], i, i + 1};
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
    Node **inputs = inputs_for(builder, node, &flex->inputs, false);
    for (uint32_t i = 0; i < flex->inputs.count; i++)
        connect(inputs[i], node);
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

// Null unless the module's definition is connected to an element outside.
static Node *node_bound_to(const Instance *instance, const Element *inside)
{
    FOR_EACH (input, instance->load->inputs)
        if (input->inside == &inside->base)
            return g_hash_table_lookup(instance->outer->nodes, input->outside);
    return NULL;
}

// Columns go by position. Surplus ones are dropped, and missing ones are null.
static void build_module_input(Builder *builder, Node *node)
{
    Arena *arena = arena_of(builder);
    const Pos pos = builder->instance->load->base.pos;
    Node *outside = node_bound_to(builder->instance, builder->element);
    if (!outside || !outside->relation.schema) {
        compiler_obstruct(&builder->compiler, pos, "a module's input is not bound");
        return;
    }
    const Columns given = outside->relation.schema->columns, wanted = node->relation.schema->columns;
    Select select = {.pos = pos};
    for (uint32_t i = 0; i < wanted.count; i++) {
        Expr *value = i < given.count ? expr_widen(arena, expr_column(arena, pos, 0, i, given.items[i].type),
                                                   wanted.items[i].type)
                                      : expr_integer(arena, pos, type_basic(TYPE_NULL), 0);
        ARRAY_PUSH(arena, select.items, (Item){.expr = value});
    }
    connect(outside, node);
    scan_new(node, &select, (Feed){outside, 0, 1}, &builder->compiler);
}

static void load_module(Instance *outer, const Load *load);

// The first of a LOAD's outputs builds the module, and lists the node inside for each of them.
static void build_module_output(Builder *builder, Node *node)
{
    Instance *instance = builder->instance;
    const Element *element = builder->element;
    if (!g_hash_table_contains(instance->nodes, element) && instance->depth < LIMIT_IMPORT_DEPTH &&
        instance->engine->load_count++ < LIMIT_MODULE_LOADS)
        load_module(instance, (const Load *)element->base.origin);
    Node *inside = g_hash_table_lookup(instance->nodes, element);
    if (inside)
        copy_from(builder, node, inside, NULL);
    else
        compiler_obstruct(&builder->compiler, element->base.pos,
                          "modules are loaded too often or too deeply");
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
        [ROLE_MODULE_OUTPUT] = NULL,
    };
    const Element *element = builder->element;
    return element->base.is_broken || !element->schema ? "it has an error" : reasons[element->role];
}

// A union with a stateless input can't tell a row that moves from a new one, so it takes changes as they
// come.
static bool unites_stream(const Element *element)
{
    for (uint32_t i = 0; element->stream_kind == STREAM_UNION && i < element->selects.count; i++) {
        const Source *source = element->selects.items[i].sources.items;
        if (source->element->shape == SHAPE_STREAM && !source->keep)
            return true;
    }
    return false;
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
        if (element->role == ROLE_MODULE_OUTPUT)
            build_module_output(&builder, node);
        else if (element->visibility == VISIBILITY_INPUT)
            (instance->load ? build_module_input : build_input)(&builder, node);
        else if (element->flex)
            build_flex(&builder, node, element->flex);
        FOR_EACH (select, element->selects)
            build_query(&builder, node, select);
        if (unites_stream(element))
            node->order = ORDER_AS_GIVEN;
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

static const Property *argument_for(const Load *load, const Variable *variable)
{
    for (uint32_t i = 0; load && variable->role == VARIABLE_PARAMETER && i < load->parameters.count; i++)
        if (load->parameters.items[i].name == variable->name)
            return &load->parameters.items[i];
    return NULL;
}

// One variable at a time. A LOAD's argument is code of the instance outside, so it is a global there, whose
// place the parameter shares.
static void build_declarator(Instance *instance, Pos pos, Declarator declarator)
{
    Arena *arena = &instance->engine->machine.arena;
    const Property *argument = argument_for(instance->load, declarator.variable);
    Instance *owner = argument ? instance->outer : instance;
    if (argument) {
        const Variable *parameter = declarator.variable;
        declarator = (Declarator){CLONE(arena, Variable, parameter), argument->value};
        Compiler compiler = compiler_for(owner);
        g_hash_table_insert(instance->globals.places, (void *)parameter,
                            compiler_place(&compiler, declarator.variable));
    }
    Stmt *declaration = stmt_new(arena, STMT_VARIABLES, pos, NULL);
    ARRAY_PUSH(arena, declaration->declarators, declarator);
    build_global(owner, declaration);
}

static void build_instance(Instance *instance, const Project *project)
{
    instance->globals.places = g_hash_table_new(NULL, NULL);
    FOR_EACH (block, project->globals)
        FOR_EACH (declaration, (*block)->block.statements)
            if ((*declaration)->kind == STMT_VARIABLES)
                FOR_EACH (declarator, (*declaration)->declarators)
                    build_declarator(instance, (*declaration)->pos, *declarator);
    FOR_EACH (element, project->elements)
        build_element(instance, *element);
    g_clear_pointer(&instance->globals.places, g_hash_table_unref);
}

static void load_module(Instance *outer, const Load *load)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    build_instance(
        &(Instance){outer->engine, .nodes = nodes, .outer = outer, .load = load, .depth = outer->depth + 1},
        load->module->body);
    FOR_EACH (output, load->outputs)
        g_hash_table_insert(outer->nodes, (void *)output->outside,
                            g_hash_table_lookup(nodes, output->inside));
}

static bool is_timed(const Node *node)
{
    FOR_EACH (producer, node->producers)
        if ((*producer)->kind->next_due)
            return true;
    return node->retention || node->ager;
}

// A row's stamp would show when it was made.
static bool is_unseen(const Node *node)
{
    return node->engine->options.settles_windows && node->relation.shape == SHAPE_WINDOW &&
           !node->readers.count && !is_timed(node) && !node->engine->stamps_rows;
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
    for (uint32_t i = 0; i <= input->same_keyed.count; i++)
        FOR_EACH (reader, (i ? input->same_keyed.items[i - 1] : input)->readers)
            if (input->same_keyed.count < MOST_PREFETCHED && has_same_key(input, *reader))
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
    for (uint32_t i = engine->nodes.count; i-- > 0;)
        inherit_identity(engine->nodes.items[i]);
    FOR_EACH (node, engine->nodes) {
        if (is_timed(*node) && !(*node)->relation.obstacle.reason)
            ARRAY_PUSH(&engine->machine.arena, engine->timed, *node);
        (*node)->is_unseen = is_unseen(*node);
        if ((*node)->is_entrance)
            find_same_keyed(*node);
    }
}
