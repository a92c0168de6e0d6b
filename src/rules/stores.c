// Stores and their properties.
#include "rules/judge.h"

enum { LEAST_RESERVE = 10, MOST_RESERVE = 40 };

// Null unless the property is there, and is a string written out.
static const char *written_text(const Property *property)
{
    return property && property->value->kind == EXPR_LITERAL && property->value->type->kind == TYPE_STRING
               ? property->value->literal.string
               : NULL;
}

static void check_index(const Judge *judge, const Store *store)
{
    const Property *index = properties_find(&store->properties, "INDEXTYPE");
    const char *type = written_text(index);
    if (type && g_ascii_strcasecmp(type, "tree") != 0 && g_ascii_strcasecmp(type, "hash") != 0)
        report(judge->context, DIAG_BAD_VALUE, index->value->pos, "INDEXTYPE must be 'tree' or 'hash'");
}

static void check_log(Judge *judge, const Store *store)
{
    const Property *file = properties_find(&store->properties, "filename");
    const Property *reserve = properties_find(&store->properties, "reservepct");
    if (!file)
        judge_report(judge, DIAG_MISSING, store->base.pos, "Add PROPERTIES filename = 'FOLDER'.",
                     "a log store needs the property 'filename'");
    if (reserve && is_outside(reserve->value, LEAST_RESERVE, MOST_RESERVE))
        judge_report(judge, DIAG_DOUBTFUL, reserve->pos, "Choose a value in that range.",
                     "reservepct is thought to be limited to between %d and %d", LEAST_RESERVE, MOST_RESERVE);
    if (!written_text(file))
        return;
    g_autofree char *path = g_canonicalize_filename(written_text(file), "/project");
    const Name *folder = name_of(judge->context, path);
    const Store *other = name_map_get(&judge->store_files, folder);
    if (other)
        judge_report(judge, DIAG_DOUBTFUL, file->pos, "Give each log store a folder of its own.",
                     "the log store '%s' has the same filename", other->base.name->text);
    name_map_set(judge->arena, &judge->store_files, folder, store);
}

void check_store_statement(Judge *judge, const Store *store)
{
    if (store->is_default && judge->default_store)
        judge_report(judge, DIAG_DOUBTFUL, store->base.pos, "Remove DEFAULT from one of them.",
                     "'%s' is the default store already", judge->default_store->base.name->text);
    else if (store->is_default)
        judge->default_store = store;
    judge->has_log_store |= store->kind == STORE_LOG;
    if (judge->module) {
        if (store->properties.count)
            judge_report(judge, DIAG_MODULE, store->properties.items[0].pos,
                         "Give them to the store that LOAD MODULE binds to this one.",
                         "a store in a module takes no properties");
        return;
    }
    NameMap seen = {0};
    FOR_EACH (property, store->properties) {
        const Setting *setting =
            connector_setting(connector_of_store(store->kind == STORE_LOG), property->name->text);
        if (setting)
            check_property(judge, property, setting, &seen);
        else
            report_unknown_property(judge->context, DIAG_UNKNOWN_PROPERTY,
                                    connector_of_store(store->kind == STORE_LOG), property);
    }
    if (store->kind == STORE_LOG)
        check_log(judge, store);
    else
        check_index(judge, store);
}
