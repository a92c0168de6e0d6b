// What a stream of any kind may have: retention, expiry, access control and the like.
#include "aleri/reader.h"

static Keep *read_keep(Reader *reader, XmlNode *node)
{
    static const char *const kinds[] = {"records", "time", NULL};
    const int kind = node_require(reader, node, "type") ? node_choice(reader, node, "type", kinds, -1) : -1;
    const int64_t amount =
        node_require(reader, node, "value") ? node_number(reader, node, "value", 1, INT32_MAX, 0) : 0;
    const int64_t slack = node_number(reader, node, "slack", 0, INT32_MAX, -1); // has no effect with time
    if (kind < 0 || !amount)
        return NULL;
    const Type *count = type_basic(TYPE_INTEGER);
    Keep keep = {.kind = kind == 0 ? KEEP_ROWS : KEEP_TIME, .pos = node->pos};
    keep.amount = keep.kind == KEEP_ROWS ? expr_integer(reader->arena, node->pos, count, amount)
                                         : expr_seconds(reader->arena, node->pos, amount);
    if (keep.kind == KEEP_ROWS && slack > 1)
        keep.slack = expr_integer(reader->arena, node->pos, count, slack);
    if (keep.kind == KEEP_ROWS && slack < 0)
        report(reader->context, DIAG_DEFAULT_SLACK, node->pos,
               "no slack is given, so each new row is taken to push out the oldest");
    return CLONE(reader->arena, Keep, &keep);
}

// Where the retention goes: on the input that it names, or on a source itself. Null if there is no such
// place.
static Keep **find_place(Reader *reader, XmlNode *node, Element *element)
{
    const NameRef stream = node_reference(reader, node, "stream", false);
    if (element->stream_kind == STREAM_SOURCE && (!stream.name || stream.name == element->base.name))
        return &element->keep;
    Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        FOR_EACH (source, *sources)
            if (stream.name ? source->name == stream.name
                            : sources->count == 1 && element->selects.count <= 1)
                return &source->keep;
    if (stream.name)
        report(reader->context, DIAG_UNKNOWN_STREAM, stream.pos, "'%s' is not an input of this stream",
               stream.name->text);
    else
        node_require(reader, node, "stream");
    return NULL;
}

static void read_retention(Reader *reader, XmlNode *node, Element *element)
{
    FOR_CHILDREN (child, node, "InputWindow") {
        Keep *keep = read_keep(reader, child), **place = find_place(reader, child, element);
        if (place && *place)
            report(reader->context, DIAG_DUPLICATE, child->pos, "this input has an <InputWindow> already");
        else if (place)
            *place = keep;
    }
}

static void read_expiry(Reader *reader, XmlNode *node, Element *element)
{
    Aging aging = {.counter = node_reference(reader, node, "expiryField", false),
                   .start = node_reference(reader, node, "expiryTimeField", false)};
    const int64_t seconds = node_number(reader, node, "expiryTime", 0, INT32_MAX, 0);
    const int64_t times =
        node_number(reader, node, "expiryMaxValue", aging.counter.name ? 1 : 0, INT32_MAX, 0);
    if ((!seconds && !aging.counter.name) || !node_require(reader, node, "expiryField"))
        return;
    if (!seconds) {
        report(reader->context, DIAG_MISSING, aging.counter.pos,
               "'expiryField' needs an 'expiryTime' of at least one second");
        return;
    }
    aging.pos = aging.counter.pos;
    aging.period = expr_seconds(reader->arena, aging.pos, seconds);
    aging.times = times ? expr_integer(reader->arena, aging.pos, type_basic(TYPE_INTEGER), times) : NULL;
    element->aging = CLONE(reader->arena, Aging, &aging);
}

static void read_server_settings(Reader *reader, XmlNode *node)
{
    Context *context = reader->context;
    const NameRef access = node_reference(reader, node, "restrictAccess", false),
                  dump = node_reference(reader, node, "ofile", false);
    if (access.name)
        report(context, DIAG_ACCESS_CONTROL, access.pos,
               "CCL has no access control, so ESP would show this stream to everyone");
    if (dump.name)
        report(context, DIAG_NO_COUNTERPART, dump.pos,
               "the stream's rows will not be written to this file at shutdown");
    if (node_choice(reader, node, "type", (const char *const[]){"dynamic", "static", NULL}, 0) == 1)
        report(context, DIAG_NO_COUNTERPART, node_value_pos(reader, node, "type"),
               "ESP has no static streams, so this one can change after it is loaded");
    node_ignore(node,
                (const char *const[]){"oldid", "convsrc", "convdst", NULL}); // for changing a running model
}

void read_settings(Reader *reader, XmlNode *node, Element *element)
{
    read_retention(reader, node, element);
    if (node_is_used_up(node))
        return;
    read_expiry(reader, node, element);
    read_server_settings(reader, node);
}
