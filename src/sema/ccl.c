// Resolving a CCL project: statement by statement, since each may use only what stands before it.
#include "sema/checker.h"

static void define(Checker *checker, const Name *name, Definition *definition)
{
    if (!name)
        return;
    const Definition *earlier = name_map_get(&checker->defined, name);
    if (earlier && earlier != definition) {
        report(checker->context, DIAG_DUPLICATE, definition->pos, "'%s' is defined twice", name->text);
        return;
    }
    name_map_set(checker->arena, &checker->defined, name, definition);
    if (definition->kind == DEFINITION_LIBRARY)
        name_map_set(checker->arena, &checker->libraries, name, definition);
}

void define_element(Checker *checker, Element *element)
{
    const Name *name = element->base.name;
    if (element->flex)
        define(checker, element->flex->name, &element->base);
    define(checker, name, &element->base);
    if (name && name_map_get(&checker->defined, name) == element)
        name_map_set(checker->arena, &checker->project->by_name, name, element);
    ARRAY_PUSH(checker->arena, checker->project->elements, element);
}

static bool is_defined_later(Checker *checker, const Name *name)
{
    if (!checker->all_names.count)
        FOR_EACH (definition, checker->project->definitions)
            if ((*definition)->name)
                name_map_set(checker->arena, &checker->all_names, (*definition)->name, *definition);
    return name_map_get(&checker->all_names, name);
}

void *find_definition(Checker *checker, const Name *name, Pos pos, DefinitionKind kind)
{
    static const struct {
        const char *noun;
        DiagnosticCode code;
    } kinds[] = {
        [DEFINITION_STORE] = {"store", DIAG_UNKNOWN_STORE},
        [DEFINITION_ELEMENT] = {"stream or window", DIAG_UNKNOWN_STREAM},
        [DEFINITION_SCHEMA] = {"schema", DIAG_UNKNOWN_NAME},
        [DEFINITION_MODULE] = {"module", DIAG_UNKNOWN_NAME},
        [DEFINITION_PREDICTOR] = {"model", DIAG_UNKNOWN_NAME},
    };
    Definition *found = name_map_get(&checker->defined, name);
    if (found && found->kind == kind && found->name == name)
        return found;
    if (found && found->kind == kind) {
        Diagnostic *diagnostic = report(checker->context, kinds[kind].code, pos,
                                        "'%s' is the name of a Flex, not of its output", name->text);
        diagnostic_advise(checker->context, diagnostic, "Write '%s'.", found->name ? found->name->text : "");
    } else if (found) {
        report(checker->context, kinds[kind].code, pos, "'%s' is not a %s", name->text, kinds[kind].noun);
    } else if (is_defined_later(checker, name)) {
        report(checker->context, DIAG_DEFINED_LATER, pos, "'%s' is used before it is defined", name->text);
    } else if (!checker->has_unread_import || kind == DEFINITION_ELEMENT || kind == DEFINITION_STORE) {
        Suggestion suggestion = suggestion_for(checker->context, name->text);
        suggest_from_map(&suggestion, &checker->defined);
        suggestion_give(&suggestion, report(checker->context, kinds[kind].code, pos, "there is no %s '%s'",
                                            kinds[kind].noun, name->text));
    }
    return NULL;
}

const Schema *find_schema(Checker *checker, NameRef name)
{
    const NamedSchema *named = find_definition(checker, name.name, name.pos, DEFINITION_SCHEMA);
    return named ? named->schema : NULL;
}

static void check_named_schema(Checker *checker, NamedSchema *named)
{
    Columns columns = {0};
    bool is_known = true;
    for (uint32_t i = 0; i <= named->parents.count; i++) {
        const Schema *part = i < named->parents.count ? find_schema(checker, named->parents.items[i])
                                                      : resolve_columns(checker, named->own);
        is_known &= part || i == named->parents.count;
        for (uint32_t j = 0; part && j < part->columns.count; j++)
            ARRAY_PUSH(checker->arena, columns, part->columns.items[j]);
    }
    if (is_known)
        report_duplicate_columns(checker, named->schema = schema_new(checker->arena, columns));
}

void check_properties(Checker *checker, Properties *properties)
{
    checker->clause = (Clause){.name = "a property"};
    FOR_EACH (property, *properties) {
        const uint32_t findings = checker->context->diagnostics.count;
        property->value = check_expr(checker, property->value);
        property_hide_value(checker->context, property, findings);
    }
}

static void check_store(Checker *checker, Store *store)
{
    check_properties(checker, &store->properties);
    if (store->is_default && !checker->default_store)
        checker->default_store = store;
}

static void check_adapter(Checker *checker, Adapter *adapter)
{
    adapter->element =
        find_definition(checker, adapter->target.name, adapter->target.pos, DEFINITION_ELEMENT);
    check_properties(checker, &adapter->properties);
}

static void check_definitions(Checker *checker, const Definitions *definitions);

static void check_import(Checker *checker, const Import *import)
{
    checker->has_unread_import |= !import->project;
    if (!import->project)
        return;
    if (name_map_get(&checker->imported, import->identity)) {
        report(checker->context, DIAG_IMPORT, import->base.pos, "'%s' is imported twice", import->path);
        return;
    }
    name_map_set(checker->arena, &checker->imported, import->identity, import);
    check_definitions(checker, &import->project->definitions);
}

static void check_definition(Checker *checker, Definition *definition)
{
    switch (definition->kind) {
    case DEFINITION_STORE: check_store(checker, (Store *)definition); break;
    case DEFINITION_SCHEMA: check_named_schema(checker, (NamedSchema *)definition); break;
    case DEFINITION_ELEMENT: check_ccl_element(checker, (Element *)definition); break;
    case DEFINITION_SPLITTER: check_splitter(checker, (Splitter *)definition); break;
    case DEFINITION_ADAPTER: check_adapter(checker, (Adapter *)definition); break;
    case DEFINITION_MODULE: check_module(checker, (Module *)definition); break;
    case DEFINITION_LOAD: check_load(checker, (Load *)definition); break;
    case DEFINITION_IMPORT: check_import(checker, (Import *)definition); break;
    case DEFINITION_DECLARE:
        ARRAY_PUSH(checker->arena, checker->project->globals, ((Declare *)definition)->block);
        declare_all(checker, ((Declare *)definition)->block, VARIABLE_GLOBAL);
        check_declared(checker, ((Declare *)definition)->block);
        break;
    case DEFINITION_LIBRARY:
        FOR_EACH (function, ((Library *)definition)->functions)
            function_result(checker, *function);
        break;
    case DEFINITION_PREDICTOR:
        find_schema(checker, ((Predictor *)definition)->input);
        ((Predictor *)definition)->result = find_schema(checker, ((Predictor *)definition)->output);
        break;
    case DEFINITION_LOCATION:
    case DEFINITION_START: break;
    }
}

static void check_definitions(Checker *checker, const Definitions *definitions)
{
    FOR_EACH (entry, *definitions) {
        Definition *definition = *entry;
        checker->context->subject = definition->name;
        if (!definition->is_broken)
            check_definition(checker, definition);
        if (definition->kind == DEFINITION_ELEMENT)
            define_element(checker, (Element *)definition);
        else
            define(checker, definition->name, definition);
    }
}

void resolve_ccl(Checker *checker)
{
    name_map_reserve(checker->arena, &checker->defined, checker->project->definitions.count);
    name_map_reserve(checker->arena, &checker->project->by_name, checker->project->definitions.count);
    check_definitions(checker, &checker->project->definitions);
    checker->context->subject = NULL;
}
