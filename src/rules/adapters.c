// Adapters, their properties and their groups. No message quotes a value, which may be a password.
#include "rules/judge.h"

#include "base/suggest.h"

void report_unknown_property(Context *context, DiagnosticCode code, const Connector *owner,
                             const Property *property)
{
    Suggestion suggestion = suggestion_for(context, property->name->text);
    FOR_SETTINGS (setting, owner)
        suggestion_consider(&suggestion, setting->name);
    suggestion_give(&suggestion,
                    report(context, code, property->pos, "%s has no property '%s'%s", owner->name,
                           property->name->text, code == DIAG_LATER_PROPERTY ? " in ESP 5.1" : ""));
}

void check_property(const Judge *judge, const Property *property, const Setting *setting, NameMap *seen)
{
    const Name *key = property_key(judge->context, property->name);
    if (name_map_get(seen, key))
        report(judge->context, DIAG_DUPLICATE, property->pos, "'%s' is set twice", property->name->text);
    name_map_set(judge->arena, seen, key, property);
    const Expr *value = property->value;
    if (!setting || value->type->kind == TYPE_ERROR)
        return;
    const TypeKind wanted = setting_type(setting->kind);
    if (wanted == TYPE_INTEGER ? !type_is_whole(value->type) : value->type->kind != wanted)
        report(judge->context, DIAG_BAD_VALUE, expr_start(value), "'%s' must be %s", property->name->text,
               wanted == TYPE_STRING    ? "a string, in single quotes"
               : wanted == TYPE_BOOLEAN ? "true or false, without quotes"
                                        : "a whole number, without quotes");
    else if (setting->kind == SETTING_COUNT && is_outside(value, 0, INT64_MAX))
        report(judge->context, DIAG_BAD_VALUE, expr_start(value), "'%s' can't be negative",
               property->name->text);
}

static void report_missing(Context *context, const Adapter *adapter, const Connector *connector,
                           const char *names)
{
    diagnostic_advise(context,
                      report(context, DIAG_MISSING, adapter->base.pos, "%s needs the %s '%s'",
                             connector->name, adapter->base.origin ? "parameter" : "property", names),
                      "Add it to the %s.", adapter->base.origin ? "model" : "adapter's PROPERTIES");
}

static void check_required(Context *context, const Adapter *adapter, const Connector *connector)
{
    const Properties *properties = &adapter->properties;
    // A property set, in the .ccr, may give any of them.
    if (properties_find(properties, "propertyset"))
        return;
    FOR_SETTINGS (setting, connector)
        if (setting->is_required && !*setting->fallback && !properties_find(properties, setting->name))
            report_missing(context, adapter, connector, setting->name);
    if (strcmp(connector->name, "db_in") == 0 && !properties_find(properties, "query") &&
        !properties_find(properties, "table"))
        report_missing(context, adapter, connector, "query' or 'table");
}

void rules_check_adapter_type(Context *context, const Adapter *adapter, const Connector *connector,
                              Target target)
{
    FOR_EACH (property, adapter->properties)
        if (!connector_setting(connector, property->name->text))
            report_unknown_property(context,
                                    target == TARGET_HANA ? DIAG_LATER_PROPERTY : DIAG_UNKNOWN_PROPERTY,
                                    connector, property);
    const char *direction = connector->is_output ? "output" : "input";
    if (connector->is_output == adapter->is_output)
        check_required(context, adapter, connector);
    else if (adapter->location.name)
        report(context, DIAG_ADAPTER_DIRECTION, adapter->location.pos,
               "'%s' has the type %s, which is for %s", adapter->location.name->text, connector->name,
               direction);
    else
        diagnostic_advise(context,
                          report(context, DIAG_ADAPTER_DIRECTION, adapter->type.pos, "the type %s is for %s",
                                 connector->name, direction),
                          "Write ATTACH %s ADAPTER, or choose another type.",
                          connector->is_output ? "OUTPUT" : "INPUT");
}

static void check_target(const Judge *judge, const Adapter *adapter)
{
    const Element *element = name_map_get(&judge->project->by_name, adapter->target.name);
    if (!element || element->visibility == VISIBILITY_INPUT)
        return;
    if (!adapter->is_output)
        judge_report(judge, DIAG_ADAPTER_TARGET, adapter->target.pos,
                     "Attach it to an INPUT stream or window.",
                     "an input adapter can't feed '%s', which is not an input", name_text(element));
    else if (element->visibility == VISIBILITY_LOCAL)
        judge_report(judge, DIAG_ADAPTER_TARGET, adapter->target.pos,
                     element->role == ROLE_MODULE_OUTPUT
                         ? "Copy it into an OUTPUT element, and attach to that."
                         : "Create it as OUTPUT.",
                     "'%s' is LOCAL, so no adapter can read it", name_text(element));
}

void check_attachment(Judge *judge, const Adapter *adapter)
{
    check_target(judge, adapter);
    if (judge->start)
        judge_report(judge, DIAG_ADAPTER_GROUP, adapter->base.pos, "Move ADAPTER START to the end.",
                     "an adapter can't be attached after ADAPTER START");
    if (adapter->group.name)
        ARRAY_PUSH(judge->arena, judge->grouped, adapter);
    if (adapter->base.origin)
        return;
    // A type that is not known is the user's own.
    const Connector *connector = connector_find(adapter->type.name->text);
    if (connector)
        rules_check_adapter_type(judge->context, adapter, connector, judge->project->target);
    NameMap seen = {0};
    FOR_EACH (property, adapter->properties)
        check_property(judge, property, connector ? connector_setting(connector, property->name->text) : NULL,
                       &seen);
}

void check_start(Judge *judge, const Start *start)
{
    if (judge->start)
        judge_report(judge, DIAG_ADAPTER_GROUP, start->base.pos, "List all the groups in one statement.",
                     "there is an ADAPTER START already");
    else
        judge->start = start;
}

static NameMap check_started_groups(const Judge *judge)
{
    NameMap used = {0}, started = {0};
    FOR_EACH (adapter, judge->grouped)
        name_map_set(judge->arena, &used, (*adapter)->group.name, *adapter);
    FOR_EACH (group, judge->start->groups) {
        const NameRef name = group->name;
        if (name_map_get(&started, name.name))
            report(judge->context, DIAG_DUPLICATE, name.pos, "the group '%s' is listed twice",
                   name.name->text);
        else if (!name_map_get(&used, name.name))
            judge_report(judge, DIAG_ADAPTER_GROUP, name.pos, "Correct the name, or remove it.",
                         "no adapter is in the group '%s'", name.name->text);
        name_map_set(judge->arena, &started, name.name, group);
    }
    return started;
}

void check_groups(const Judge *judge)
{
    if (judge->has_broken_adapter)
        return;
    judge->context->subject = NULL;
    NameMap started = judge->start ? check_started_groups(judge) : (NameMap){0};
    FOR_EACH (adapter, judge->grouped) {
        const NameRef group = (*adapter)->group;
        judge->context->subject = (*adapter)->base.name;
        if (!name_map_get(&started, group.name))
            judge_report(judge, DIAG_ADAPTER_GROUP, group.pos,
                         arena_format(judge->arena,
                                      "List it in ADAPTER START GROUPS %s; after the last adapter.",
                                      group.name->text),
                         "nothing starts the group '%s'", group.name->text);
        name_map_set(judge->arena, &started, group.name, *adapter);
    }
}
