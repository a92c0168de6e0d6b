#include "ccl/config.h"

#include <libxml/parser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

static const char blank_config[] =
    "<?xml version='1.0' encoding='UTF-8'?>"
    "<Configuration xmlns='http://www.sybase.com/esp/project_config/2010/08/'/>";

const char *config_path(Arena *arena, const char *ccl_path)
{
    const char *dot = strrchr(ccl_path, '.');
    const size_t stem =
        dot && g_ascii_strcasecmp(dot, ".ccl") == 0 ? (size_t)(dot - ccl_path) : strlen(ccl_path);
    return arena_format(arena, "%.*s.ccr", (int)stem, ccl_path);
}

static bool is_element(const xmlNode *node, const char *tag)
{
    return node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST tag);
}

// libxml2's messages quote the text, which has passwords.
static void ignore_error(void *data G_GNUC_UNUSED, xmlError *error G_GNUC_UNUSED)
{
}

static xmlDoc *parse(Context *context, const char *path, const char *text, size_t length)
{
    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();
    parser->sax->serror = ignore_error;
    g_autoptr(xmlDoc) document = xmlCtxtReadMemory(parser, text, (int)MIN(length, INT_MAX), NULL, NULL,
                                                   XML_PARSE_NONET | XML_PARSE_NOBLANKS);
    if (document && is_element(xmlDocGetRootElement(document), "Configuration"))
        return g_steal_pointer(&document);
    Diagnostic *diagnostic =
        document ? report_file(context, DIAG_XML, path, "the file's root is not <Configuration>")
                 : report_file(context, DIAG_XML, path, "the XML is not well formed, by line %d",
                               parser->lastError.line);
    diagnostic_advise(context, diagnostic, "Mend the file or move it away. Nothing was written.");
    return NULL;
}

static xmlDoc *load(Context *context, const char *path)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, &length, &error) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        report_file(context, DIAG_UNREADABLE, path, "cannot read the file: %s", error->message);
        return NULL;
    }
    return length ? parse(context, path, text, length)
                  : parse(context, path, blank_config, strlen(blank_config));
}

static xmlNode *ensure_child(xmlNode *parent, const char *tag)
{
    for (xmlNode *child = parent->children; child; child = child->next)
        if (is_element(child, tag))
            return child;
    xmlNode *child = xmlNewDocNode(parent->doc, parent->ns, BAD_CAST tag, NULL);
    // <Runtime> comes before <Deployment>.
    return parent->children && strcmp(tag, "Runtime") == 0 ? xmlAddPrevSibling(parent->children, child)
                                                           : xmlAddChild(parent, child);
}

// The children with a tag, by their `name`. With `ignores_case`, by its property_key.
static NameMap index_children(Context *context, const xmlNode *parent, const char *tag, bool ignores_case)
{
    NameMap children = {0};
    for (xmlNode *child = parent->children; child; child = child->next) {
        xmlChar *text = is_element(child, tag) ? xmlGetProp(child, BAD_CAST "name") : NULL;
        if (!text)
            continue;
        const Name *name = name_of(context, (const char *)text);
        name_map_set(&context->arena, &children, ignores_case ? property_key(context, name) : name, child);
        xmlFree(text);
    }
    return children;
}

static xmlNode *add_named(xmlNode *parent, const char *tag, const char *name, const char *text)
{
    xmlNode *child = xmlNewTextChild(parent, parent->ns, BAD_CAST tag, BAD_CAST text);
    xmlNewProp(child, BAD_CAST "name", BAD_CAST name);
    return child;
}

// Returns whether anything was added.
static bool complete_set(Context *context, xmlNode *node, const PropertySet *set)
{
    const NameMap present = index_children(context, node, "Property", true);
    bool has_grown = false;
    FOR_EACH (property, set->properties) {
        if (name_map_get(&present, property_key(context, property->name)))
            continue;
        add_named(node, "Property", property->name->text, property->value->literal.string);
        has_grown = true;
    }
    return has_grown;
}

bool config_merge(Context *context, const Project *project, const char *path, Text *out)
{
    g_autoptr(xmlDoc) document = load(context, path);
    if (!document)
        return false;
    xmlNode *parent =
        ensure_child(ensure_child(xmlDocGetRootElement(document), "Runtime"), "AdaptersPropertySet");
    NameMap nodes = index_children(context, parent, "PropertySet", false);
    bool has_grown = false;
    FOR_EACH (set, project->property_sets) {
        const Name *name = name_of(context, set->name);
        if (!name_map_get(&nodes, name))
            name_map_set(&context->arena, &nodes, name, add_named(parent, "PropertySet", set->name, NULL));
        has_grown |= complete_set(context, name_map_get(&nodes, name), set);
    }
    if (!has_grown)
        return true;
    xmlChar *text;
    int length;
    xmlDocDumpFormatMemoryEnc(document, &text, &length, "UTF-8", true);
    text_append(out, (const char *)text, (size_t)length);
    xmlFree(text);
    return true;
}
