// What does not belong in CCL: passwords, and the address and account of a database.
#include "migrate/adapters.h"

static Properties take_properties(const Draft *draft, bool (*is_taken)(const Property *property))
{
    Properties taken = {0}, kept = {0};
    FOR_EACH (property, draft->adapter->properties) {
        Properties *list = is_taken(property) ? &taken : &kept;
        ARRAY_PUSH(draft->migration->arena, *list, *property);
    }
    draft->adapter->properties = kept;
    return taken;
}

static bool is_secret(const Property *property)
{
    return property->is_secret;
}

static bool is_of_service(const Property *property)
{
    static const char *const names[] = {"dbtype", "driver",   "url",  "dsn",      "server",   "host",
                                        "port",   "database", "user", "username", "instance", "sid"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(property->name->text, names[i]) == 0)
            return true;
    return property->is_secret && g_ascii_strcasecmp(property->name->text, "query") != 0;
}

// The value of a property, which is added if the model does not have it.
static const char *ensure_property(const Draft *draft, const char *name, const char *value)
{
    const Property *given = properties_find(&draft->adapter->properties, name);
    if (given)
        return given->value->literal.string;
    draft_add(draft, name, value);
    return value;
}

void extract_service(const Draft *draft)
{
    Migration *migration = draft->migration;
    const Properties settings = take_properties(draft, is_of_service);
    if (!settings.count)
        return;
    // Connections share their location's service, unless they change it.
    const Definition *location = &draft->location->base, *adapter = &draft->adapter->base;
    const Definition *owner = location;
    FOR_EACH (own, ((const Adapter *)adapter->origin)->properties)
        if (is_of_service(own))
            owner = adapter;
    const char *service =
        ensure_property(draft, "service", owner == location ? location->name->text : draft->label);
    const char *set = arena_format(migration->arena, "service:%s", service);
    ARRAY_PUSH(migration->arena, migration->project->property_sets, (PropertySet){set, settings});
    report(draft_context(draft, owner->pos), DIAG_DATABASE_SERVICE, owner->pos,
           "ESP reaches this database through a service '%s', whose settings are in the .ccr under '%s'",
           service, set);
}

void extract_passwords(const Draft *draft)
{
    Migration *migration = draft->migration;
    const Properties secrets = take_properties(draft, is_secret);
    if (!secrets.count)
        return;
    const char *set = ensure_property(draft, "propertyset", draft->label);
    ARRAY_PUSH(migration->arena, migration->project->property_sets, (PropertySet){set, secrets});
    FOR_EACH (secret, secrets)
        report(draft_context(draft, secret->pos), DIAG_PASSWORD, secret->pos,
               "'%s' holds a password, so it moves to the property set '%s' of the .ccr, with a placeholder",
               secret->name->text, set);
}
