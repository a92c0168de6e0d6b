// Resolving the statements that make elements without naming each in a CREATE: splitters and loaded modules.
#include "sema/checker.h"

static Element *add_implied(Checker *checker, const Definition *origin, NameRef name, ElementRole role)
{
    Element *element =
        definition_new(checker->arena, sizeof *element, DEFINITION_ELEMENT, name.name, name.pos);
    element->base.origin = origin;
    element->role = role;
    define_element(checker, element);
    return element;
}

// CASE WHEN first THEN FALSE WHEN second THEN TRUE END: the first condition that holds decides.
static Expr *takes_branch(Checker *checker, const Splitter *splitter, const Branch *taken)
{
    const Type *boolean = type_basic(TYPE_BOOLEAN);
    Exprs parts = {0};
    for (const Branch *branch = splitter->branches.items; branch <= taken; branch++) {
        if (branch->condition)
            ARRAY_PUSH(checker->arena, parts, branch->condition);
        ARRAY_PUSH(checker->arena, parts,
                   expr_integer(checker->arena, splitter->base.pos, boolean, branch == taken));
    }
    Expr *choice = expr_new(checker->arena, EXPR_CASE, taken->targets.items[0].pos, parts.count, parts.items);
    choice->has_else = !taken->condition;
    choice->type = boolean;
    return choice;
}

// Each target becomes an element that filters the splitter's source.
void check_splitter(Checker *checker, Splitter *splitter)
{
    Select *select = &splitter->select;
    find_sources(checker, &select->sources);
    const Schema *schema = check_select(checker, select);
    schema = schema ? name_columns(checker, select, schema) : NULL;
    const Element *source = select->sources.items[0].element;
    const Shape shape = source && source->shape != SHAPE_STREAM ? SHAPE_DELTA : SHAPE_STREAM;
    if (schema && !select->copies_all)
        schema =
            schema_with_key(checker->arena, schema,
                            shape == SHAPE_DELTA ? deduce_key(checker, select, select->pos) : (Indexes){0});
    FOR_EACH (branch, splitter->branches) {
        checker->clause = (Clause){&select->sources, .name = "a splitter's condition"};
        branch->condition = check_condition(checker, branch->condition);
        Select filtered = *select;
        filtered.where = takes_branch(checker, splitter, branch);
        FOR_EACH (name, branch->targets) {
            Element *target = add_implied(checker, &splitter->base, *name, ROLE_BRANCH);
            target->shape = shape;
            target->visibility = splitter->visibility;
            target->schema = schema;
            target->base.is_broken = !schema;
            ARRAY_PUSH(checker->arena, target->selects, filtered);
        }
    }
}

// Nothing from outside is visible in a module but other modules.
void check_module(Checker *checker, Module *module)
{
    Checker inner = {.context = checker->context,
                     .arena = checker->arena,
                     .project = module->body,
                     .builtins = checker->builtins};
    FOR_EACH (other, checker->modules)
        name_map_set(checker->arena, &inner.defined, (*other)->base.name, *other);
    resolve_ccl(&inner);
    checker->builtins = inner.builtins;
    module->names = inner.defined;
    module->variables = inner.variables;
    ARRAY_PUSH(checker->arena, checker->modules, module);
}

// Null, and reported, unless the module has such a definition.
static Definition *find_inner(Checker *checker, const Module *module, NameRef name, DefinitionKind kind,
                              const char *noun)
{
    Definition *found = module ? name_map_get(&module->names, name.name) : NULL;
    if (module && (!found || found->kind != kind))
        report(checker->context, DIAG_UNKNOWN_NAME, name.pos, "the module '%s' has no %s '%s'",
               module->base.name->text, noun, name.name->text);
    return found && found->kind == kind ? found : NULL;
}

static void connect(Checker *checker, const Module *module, Connections *connections, DefinitionKind kind,
                    const char *noun)
{
    FOR_EACH (connection, *connections) {
        connection->inside = find_inner(checker, module, connection->inner, kind, noun);
        connection->outside = find_definition(checker, connection->outer.name, connection->outer.pos, kind);
    }
}

static void check_arguments(Checker *checker, Load *load)
{
    check_properties(checker, &load->parameters);
    FOR_EACH (argument, load->parameters) {
        const Variable *parameter =
            load->module ? name_map_get(&load->module->variables, argument->name) : NULL;
        if (parameter && parameter->role == VARIABLE_PARAMETER)
            argument->value = coerce(checker, argument->value, parameter->type, "'%s'", argument->name->text);
        else if (load->module)
            report(checker->context, DIAG_UNKNOWN_NAME, argument->pos,
                   "the module '%s' has no parameter '%s'", load->module->base.name->text,
                   argument->name->text);
    }
}

void check_load(Checker *checker, Load *load)
{
    const Module *module =
        find_definition(checker, load->module_name.name, load->module_name.pos, DEFINITION_MODULE);
    load->module = module = module && !module->base.is_broken ? module : NULL;
    connect(checker, module, &load->inputs, DEFINITION_ELEMENT, "input");
    connect(checker, module, &load->references, DEFINITION_ELEMENT, "reference");
    connect(checker, module, &load->stores, DEFINITION_STORE, "store");
    FOR_EACH (store, load->stores)
        if (store->inside && store->outside)
            ((Store *)store->outside)->user_count += ((const Store *)store->inside)->user_count;
    check_arguments(checker, load);
    check_partition(checker, load->partition);
    FOR_EACH (output, load->outputs) {
        output->inside = find_inner(checker, module, output->inner, DEFINITION_ELEMENT, "output");
        const Element *inside = (const Element *)output->inside;
        Element *element = add_implied(checker, &load->base, output->outer, ROLE_MODULE_OUTPUT);
        element->base.is_broken = !inside;
        element->shape = inside ? inside->shape : SHAPE_WINDOW;
        element->schema = inside ? inside->schema : NULL;
        output->outside = &element->base;
    }
}
