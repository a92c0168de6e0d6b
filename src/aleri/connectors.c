// DataLocation, InConnection, OutConnection and StartUp. Passwords stop here: the IR never holds one.
#include "aleri/reader.h"

#include "base/secret.h"

// For what CCL can't quote: the names of types and properties.
static NameRef read_word(Reader *reader, XmlNode *node, const char *attribute)
{
    NameRef word = node_reference(reader, node, attribute, true);
    if (word.name &&
        (g_ascii_isdigit(word.name->text[0]) ||
         strspn(word.name->text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") < word.name->length)) {
        report(reader->context, DIAG_BAD_VALUE, word.pos,
               "'%s' must be made of letters, digits and '_', and not start with a digit", attribute);
        word.name = NULL;
    }
    return word;
}

static Property make_property(Reader *reader, NameRef name, const char *value, Pos value_pos)
{
    // The pairs of a permutation look like assignments, but both their sides are columns.
    const char *redacted = *value && g_ascii_strcasecmp(name.name->text, "permutation") != 0
                               ? secret_redact(reader->arena, name.name->text, value)
                               : NULL;
    const char *text = redacted ? redacted : arena_string(reader->arena, value, strlen(value));
    return (Property){name.name, expr_string(reader->arena, value_pos, text), name.pos, redacted != NULL};
}

static void read_parameters(Reader *reader, XmlNode *node, const char *tag, Adapter *adapter)
{
    NameMap seen = {0};
    FOR_CHILDREN (child, node, tag) {
        const NameRef name = read_word(reader, child, "name");
        const char *value = node_attribute(child, "value");
        child->is_text_used = !value;
        adapter->base.comments =
            comments_join(reader->arena, adapter->base.comments, node_comments(reader, child));
        if (!name.name)
            continue;
        const Name *key = property_key(reader->context, name.name);
        if (name_map_get(&seen, key)) {
            report(reader->context, DIAG_DUPLICATE, name.pos, "'%s' is given twice", name.name->text);
            continue;
        }
        name_map_set(&reader->scratch, &seen, key, key);
        ARRAY_PUSH(reader->arena, adapter->properties,
                   make_property(reader, name, value ? value : child->text,
                                 value ? node_value_pos(reader, child, "value") : child->pos));
    }
}

static Definition *read_location(Reader *reader, XmlNode *node)
{
    Adapter *location =
        node_define(reader, node, sizeof *location, DEFINITION_LOCATION, node_name(reader, node, "id", true));
    location->type = read_word(reader, node, "type");
    location->base.is_broken = !location->base.name || !location->type.name;
    read_parameters(reader, node, "LocationParam", location);
    return &location->base;
}

static void read_group(Reader *reader, XmlNode *node, Start *start)
{
    static const char *const types[] = {"start", "nostart", NULL};
    AdapterGroup group = {.name = node_reference(reader, node, "id", true),
                          .is_manual = node_choice(reader, node, "type", types, 0) == 1};
    FOR_CHILDREN (child, node, "ConnectionRef") {
        const NameRef member = node_reference(reader, child, "connection", true);
        if (member.name)
            ARRAY_PUSH(reader->arena, group.members, member);
    }
    if (group.name.name)
        ARRAY_PUSH(reader->arena, start->groups, group);
}

static Definition *read_start(Reader *reader, XmlNode *node)
{
    Start *start = node_define(reader, node, sizeof *start, DEFINITION_START, NULL);
    FOR_CHILDREN (child, node, "ConnectionGroup")
        read_group(reader, child, start);
    return &start->base;
}

Definition *read_connector_element(Reader *reader, XmlNode *node)
{
    return node_is(node, "DataLocation") ? read_location(reader, node)
           : node_is(node, "StartUp")    ? read_start(reader, node)
                                         : NULL;
}

static void read_connection(Reader *reader, XmlNode *node, const Element *element, bool is_output)
{
    Adapter *adapter = node_define(reader, node, sizeof *adapter, DEFINITION_ADAPTER,
                                   node_name(reader, node, "name", false));
    adapter->is_output = is_output;
    adapter->target = (NameRef){element->base.name, node->pos, NOT_FOUND};
    adapter->location = node_reference(reader, node, "location", true);
    adapter->base.is_broken = !adapter->target.name || !adapter->location.name;
    read_parameters(reader, node, "ConnectionParam", adapter);
    reader->context->subject = element->base.name;
}

void read_connections(Reader *reader, XmlNode *node, const Element *element)
{
    if (element->stream_kind == STREAM_SOURCE)
        FOR_CHILDREN (child, node, "InConnection")
            read_connection(reader, child, element, false);
    FOR_CHILDREN (child, node, "OutConnection")
        read_connection(reader, child, element, true);
}
