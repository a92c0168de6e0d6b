// Following data from log store to log store, also through the modules that a scope loads.
#include "rules/judge.h"

#include "sema/store_loops.h"

static void follow(const Judge *judge, StoreTrails *trails, const Element *element)
{
    const StoreLoop loop = store_trails_test(trails, element);
    if (loop != STORE_LOOP_NONE)
        report(judge->context, loop == STORE_LOOP_THROUGH_LOG ? DIAG_STORE_LOOP : DIAG_STORE_DETOUR,
               element->store_name.name ? element->store_name.pos : element->base.pos,
               "data leaves the log store '%s', passes through %s, and comes back in '%s'",
               element->store->base.name->text, loop == STORE_LOOP_THROUGH_LOG ? "another" : "memory",
               element->base.name->text);
    store_trails_add(trails, element);
}

static const Name *instance_name(const Judge *judge, const Load *load, const Name *inner)
{
    return name_of(judge->context, arena_format(judge->arena, "%s.%s", load->base.name->text, inner->text));
}

// Follows an element that has only a name, a store and inputs.
static void follow_stand_in(const Judge *judge, StoreTrails *trails, const Load *load, const Name *name,
                            const Store *store, Sources inputs)
{
    Flex flex = {.inputs = inputs};
    follow(judge, trails,
           &(Element){.base = {.name = name, .pos = load->base.pos}, .store = store, .flex = &flex});
}

static const Connection *find_binding(const Connections *connections, const void *inside)
{
    FOR_EACH (connection, *connections)
        if (inside && connection->inside == inside && connection->outside)
            return connection;
    return NULL;
}

static const Store *bound_store(const Load *load, const Element *inside)
{
    const Connection *binding = find_binding(&load->stores, inside->store);
    return binding ? (const Store *)binding->outside : NULL;
}

static void follow_instance(const Judge *judge, StoreTrails *trails, const Load *load)
{
    FOR_EACH (entry, load->module->body->elements) {
        const Element *element = *entry;
        if (!element->base.name || element->role == ROLE_ERRORS)
            continue;
        const Connection *input = find_binding(&load->inputs, element);
        Sources inputs = {0};
        if (input)
            ARRAY_PUSH(judge->arena, inputs, (Source){.name = input->outer.name});
        const Sources *sources;
        for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
            FOR_EACH (source, *sources)
                ARRAY_PUSH(judge->arena, inputs, (Source){.name = instance_name(judge, load, source->name)});
        follow_stand_in(judge, trails, load, instance_name(judge, load, element->base.name),
                        bound_store(load, element), inputs);
    }
    FOR_EACH (output, load->outputs) {
        Source inner = {.name = instance_name(judge, load, output->inner.name)};
        // It is the inner element under another name, so it is in the same store.
        const Store *store = output->inside ? bound_store(load, (const Element *)output->inside) : NULL;
        follow_stand_in(judge, trails, load, output->outer.name, store, (Sources){&inner, 1, 1});
    }
}

void check_store_loops(const Judge *judge)
{
    // Only a log store can be left and met again.
    if (!judge->has_log_store)
        return;
    StoreTrails trails = {.arena = judge->arena};
    const Load *last = NULL;
    FOR_EACH (entry, judge->project->elements) {
        const Element *element = *entry;
        const Load *load = element->role == ROLE_MODULE_OUTPUT ? (const Load *)element->base.origin : NULL;
        judge->context->subject = subject_of(&element->base);
        if (load && load != last && load->module)
            follow_instance(judge, &trails, last = load);
        else if (!load && element->base.name && element->role != ROLE_ERRORS)
            follow(judge, &trails, element);
    }
}
