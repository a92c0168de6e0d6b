// Elements, globals and loadings of modules, each as its nodes.
#include "engine/builder.h"

#include "engine/ager.h"
#include "engine/producers.h"
#include "engine/retention.h"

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

Node *builder_node_new(const Builder *builder, const Schema *schema, Shape shape)
{
    return node_new(builder->instance->engine, builder->element, schema, shape);
}

void node_enlist(Node *node)
{
    Engine *engine = node->engine;
    node->number = engine->nodes.count;
    ARRAY_PUSH(&engine->machine.arena, engine->nodes, node);
}

void node_connect(Node *input, Node *reader)
{
    if (!input->readers.count || ARRAY_LAST(input->readers) != reader)
        ARRAY_PUSH(&input->machine->arena, input->readers, reader);
}

// Opcodes are checked first, then comes the filter, and then retention and ageing.
static void build_input(Builder *builder, Node *node)
{
    const Element *element = builder->element;
    Node *entrance = element->filter || element->aging
                         ? builder_node_new(builder, element->schema, node->relation.shape)
                         : node;
    entrance->is_entrance = true;
    entrance->string_misses = NEW_MANY(builder_arena(builder), uint32_t, entrance->pool->width);
    entrance->first_generated =
        element->autogenerate ? compile_expr(&builder->compiler, element->autogenerate->from) : NULL;
    g_hash_table_insert(builder->instance->engine->inputs, (void *)element, entrance);
    if (entrance == node)
        return;
    node_enlist(entrance);
    build_copy(builder, node, entrance, element->filter);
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
    Arena *arena = builder_arena(builder);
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
    node_connect(outside, node);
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
        build_copy(builder, node, inside, NULL);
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
    node_enlist(node);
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
    Node *node = builder_node_new(&builder, element->schema, is_keyed_stream ? SHAPE_DELTA : element->shape);
    if (why_not(&builder)) {
        compiler_obstruct(&builder.compiler, element->base.pos, why_not(&builder));
    } else {
        for (uint32_t i = 0; element->locals && i < element->locals->block.statements.count; i++)
            ARRAY_PUSH(builder_arena(&builder), node->declarations,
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

void build_nodes(Engine *engine, const Project *project)
{
    engine->inputs = g_hash_table_new(NULL, NULL);
    engine->outputs = g_hash_table_new(NULL, NULL);
    build_instance(&(Instance){engine, .nodes = engine->outputs}, project);
    leave_out_dependents(engine);
    annotate_nodes(engine);
}
