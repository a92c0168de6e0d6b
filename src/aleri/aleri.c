// The top level of a model.
#include "aleri/aleri.h"

#include "aleri/reader.h"

#include <libxml/parser.h>
#include <pthread.h>

static void add_property(Reader *reader, XmlNode *node, Store *store, const char *attribute, const char *name,
                         Expr *value)
{
    if (node_attribute(node, attribute))
        ARRAY_PUSH(
            reader->arena, store->properties,
            (Property){name_of(reader->context, name), value, node_value_pos(reader, node, attribute)});
}

static void read_count(Reader *reader, XmlNode *node, Store *store, const char *attribute, const char *name)
{
    const int64_t count = node_number(reader, node, attribute, 0, INT32_MAX, -1);
    if (count >= 0)
        add_property(reader, node, store, attribute, name,
                     expr_integer(reader->arena, node->pos, type_basic(TYPE_INTEGER), count));
}

static void read_log_properties(Reader *reader, XmlNode *node, Store *store)
{
    const Name *file = node_name(reader, node, "file", true);
    if (file)
        add_property(reader, node, store, "file", "FILENAME",
                     expr_string(reader->arena, node->pos, file->text));
    store->base.is_broken |= !file;
    read_count(reader, node, store, "fullsize", "MAXFILESIZE");
    add_property(reader, node, store, "sync", "SYNC",
                 expr_integer(reader->arena, node->pos, type_basic(TYPE_BOOLEAN),
                              node_flag(reader, node, "sync", false)));
    read_count(reader, node, store, "sweepamount", "SWEEPAMOUNT");
    read_count(reader, node, store, "reservePct", "RESERVEPCT");
    read_count(reader, node, store, "ckcount", "CKCOUNT");
}

static void read_memory_properties(Reader *reader, XmlNode *node, Store *store)
{
    static const char *const indexes[] = {"tree", "hash", "list", NULL};
    const char *index = indexes[node_choice(reader, node, "index", indexes, 0)];
    add_property(reader, node, store, "index", "INDEXTYPE", expr_string(reader->arena, node->pos, index));
    read_count(reader, node, store, "indexSizeHint", "INDEXSIZEHINT");
}

static Definition *read_store(Reader *reader, XmlNode *node)
{
    static const char *const kinds[] = {
        [STORE_MEMORY] = "memory", [STORE_LOG] = "log", [STORE_STATELESS] = "stateless", NULL};
    Store *store =
        node_define(reader, node, sizeof *store, DEFINITION_STORE, node_name(reader, node, "id", true));
    store->base.is_broken = !store->base.name;
    if (node_require(reader, node, "kind"))
        store->kind = (StoreKind)node_choice(reader, node, "kind", kinds, STORE_MEMORY);
    if (store->kind == STORE_LOG)
        read_log_properties(reader, node, store);
    else if (store->kind == STORE_MEMORY)
        read_memory_properties(reader, node, store);
    // Studio writes every attribute on every kind of store; those of the other kinds have no effect.
    node_ignore(node, (const char *const[]){"file", "fullsize", "sync", "sweepamount", "reservePct",
                                            "ckcount", "index", "indexSizeHint", NULL});
    return &store->base;
}

// It stands in the model as a stream of unknown columns, so that its readers are not reported as well.
static void read_unknown(Reader *reader, XmlNode *node)
{
    Element *element =
        node_define(reader, node, sizeof *element, DEFINITION_ELEMENT, node_name(reader, node, "id", false));
    element->base.is_broken = true;
    if (node_is(node, "Parameter"))
        diagnostic_advise(reader->context,
                          report(reader->context, DIAG_NOT_CONVERTIBLE, node->pos,
                                 "<Parameter> belongs to Aleri 2.x, and is not converted"),
                          "Declare it as a variable in <Global>.");
    else
        report(reader->context, DIAG_UNKNOWN_ELEMENT, node->pos, "<%s> is not known, and is not converted",
               node->name);
}

static bool read_element(Reader *reader, XmlNode *node);

static bool read_module(Reader *reader, XmlNode *node)
{
    const Name *name = reader->context->subject = node_name(reader, node, "id", false);
    report(reader->context, DIAG_PLACEMENT, node->pos,
           "the streams of the module '%s' go into the one project", name ? name->text : "");
    const uint32_t first = reader->project->definitions.count;
    XmlNode *children = node->children;
    const Comment *comments = NULL;
    node->children = NULL;
    node_report_unused(reader, node, &comments);
    for (XmlNode *child = children; child; child = child->next)
        if (!read_element(reader, child))
            return false;
    const Definitions definitions = reader->project->definitions;
    const Comment **place =
        first < definitions.count ? &definitions.items[first]->comments : &reader->project->heading;
    *place = comments_join(reader->arena, comments, *place);
    return true;
}

static void read_cluster(Reader *reader, XmlNode *node)
{
    const Name *name = reader->context->subject = node_name(reader, node, "id", false);
    report(reader->context, DIAG_PLACEMENT, node->pos,
           "the cluster '%s' is left out, and the project runs on one node", name ? name->text : "");
    FOR_CHILDREN (child, node, "Node")
        node_ignore(child, (const char *const[]){"module", "machine", "commandport", NULL});
    node_report_unused(reader, node, &reader->project->heading);
}

static bool report_old_format(Reader *reader, Pos pos)
{
    report(reader->context, DIAG_OLD_FORMAT, pos, "this model is in the format of Aleri 2.x");
    return false;
}

static bool is_of_old_format(const XmlNode *node)
{
    return node_is(node, "RowDefinition") || node_is(node, "BaseStream") || node_is(node, "DerivedStream") ||
           (node_is(node, "Rule") && node_attribute((XmlNode *)node, "id"));
}

// Null if the node is none of the elements that define something.
static Definition *read_definition(Reader *reader, XmlNode *node)
{
    if (node_is(node, "Store"))
        return read_store(reader, node);
    if (node_is(node, "Global"))
        return read_global(reader, node);
    Element *stream = read_stream(reader, node);
    return stream ? &stream->base : read_connector_element(reader, node);
}

// Other formats have this word too, so at the start of a file it must look like Aleri's.
static bool is_module(const Reader *reader, XmlNode *node)
{
    return node_is(node, "Module") && (reader->has_content || node_attribute(node, "id"));
}

static bool read_element(Reader *reader, XmlNode *node)
{
    if (node->kind == XML_NODE_STRAY_TEXT) {
        node_report_unused(reader, node, NULL);
        return true;
    }
    Definition *definition = read_definition(reader, node);
    if (definition) {
        node_report_unused(reader, node, &definition->comments);
    } else if (is_module(reader, node)) {
        if (!read_module(reader, node))
            return false;
    } else if (node_is(node, "Cluster") && (reader->has_content || node_child(node, NULL, "Node"))) {
        read_cluster(reader, node);
    } else if (is_of_old_format(node)) {
        return report_old_format(reader, node->pos);
    } else if (reader->has_content) {
        read_unknown(reader, node);
    } else {
        report(reader->context, DIAG_NOT_ALERIML, node->pos,
               "this is not an AleriML model: it starts with <%s>", node->name);
        return false;
    }
    reader->context->subject = NULL;
    arena_clear(&reader->scratch);
    reader->has_content = true;
    return true;
}

static bool read_platform(Reader *reader, XmlNode *node)
{
    if (reader->has_content) {
        report(reader->context, DIAG_XML, node->pos, "<%s> must be the file's only root element", node->name);
        return false;
    }
    reader->has_content = true;
    const Name *version = node_name(reader, node, "version", false);
    if (version && version->text[0] == '2')
        return report_old_format(reader, node_value_pos(reader, node, "version"));
    const int64_t precision =
        node_number(reader, node, "moneyPrecision", 1, MAX_MONEY_SCALE, PLAIN_MONEY_SCALE);
    if (precision != PLAIN_MONEY_SCALE)
        reader->project->money = type_money((unsigned)precision);
    node_ignore(node, (const char *const[]){"name", NULL});
    node_report_unused(reader, node, &reader->project->heading);
    return true;
}

static bool read_top_level(XmlNode *node, void *data)
{
    Reader *reader = data;
    source_count_lines(reader->context, node->pos); // this thread often waits for the parser
    return node->kind == XML_NODE_ROOT ? read_platform(reader, node) : read_element(reader, node);
}

// Before 2.11, libxml2 can't be started by two threads at once. GLib sets up its C locale on first use, and a
// thread that has waited for that can be left with an errno that makes a good number look bad.
static void start_libraries(void)
{
    xmlInitParser();
    g_ascii_strtoll("0", NULL, 10);
    (void)g_get_tmp_dir(); // GLib would cache it later under a lock that TSan can't see
}

void aleri_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libraries);
}

Project *aleri_read(Context *context, const char *path, Bytes bytes, const char *encoding)
{
    const uint32_t findings = context->diagnostics.count;
    Project *project = project_new(&context->arena, DIALECT_ALERI, TARGET_ESP51);
    Reader reader = {.context = context, .arena = &context->arena, .project = project};
    XmlClient client = {.root_name = "Platform", .read = read_top_level, .data = &reader};
    const bool is_read = xml_read_bytes(context, path, bytes, encoding, &client);
    arena_finish(&reader.scratch);
    project->closing = client.closing;
    return is_read && !diagnostics_since(context, findings, GRAVITY_FATAL) ? project : NULL;
}
