// People keep these digests in their files, so what goes into one must not change between releases.
#include "aleri/fingerprint.h"

#include "aleri/xml.h"

#include <stdlib.h>

typedef struct Fingerprinter {
    Context *context;
    GHashTable *digests;
} Fingerprinter;

// A mark for its role before each piece and a NUL after it keep the pieces apart.
static void add_piece(GChecksum *sum, const char *mark, const char *text, size_t length)
{
    g_checksum_update(sum, (const guchar *)mark, 1);
    g_checksum_update(sum, (const guchar *)text, (gssize)length);
    g_checksum_update(sum, (const guchar *)"", 1);
}

static int compare_attributes(const void *a, const void *b)
{
    return strcmp(((const XmlAttribute *)a)->name, ((const XmlAttribute *)b)->name);
}

// Code counts by its tokens, so that a blank in a string is a change and one between words is not.
static void add_code(Context *context, GChecksum *sum, const char *text)
{
    const Anchor nowhere = {0};
    Lexer lexer = lexer_start(context, (Code){text, &nowhere, 1});
    Token token;
    for (lexer_next(&lexer, &token); token.kind != TOKEN_END; lexer_next(&lexer, &token))
        add_piece(sum, "t", token.text, token.length);
}

static void add_node(Context *context, GChecksum *sum, XmlNode *node)
{
    if (node->kind == XML_NODE_STRAY_TEXT) {
        add_piece(sum, "?", "", 0);
        return;
    }
    add_piece(sum, "<", node->name, strlen(node->name));
    if (node->attribute_count)
        qsort(node->attributes, node->attribute_count, sizeof *node->attributes, compare_attributes);
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        add_piece(sum, "@", node->attributes[i].name, strlen(node->attributes[i].name));
        add_piece(sum, "=", node->attributes[i].value, strlen(node->attributes[i].value));
    }
    add_code(context, sum, node->text);
    for (XmlNode *child = node->children; child; child = child->next)
        add_node(context, sum, child);
    add_piece(sum, ">", "", 0);
}

static bool visit(XmlNode *node, void *data)
{
    const Fingerprinter *fingerprinter = data;
    if (g_hash_table_contains(fingerprinter->digests, GUINT_TO_POINTER(node->pos))) {
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
        add_node(fingerprinter->context, sum, node);
        g_hash_table_insert(fingerprinter->digests, GUINT_TO_POINTER(node->pos),
                            arena_format(&fingerprinter->context->arena, "%s", g_checksum_get_string(sum)));
    }
    for (XmlNode *child = node->children; child; child = child->next)
        visit(child, data);
    return true;
}

void aleri_fingerprint(Context *context, const SourceFile *model, GHashTable *digests)
{
    const uint32_t findings = context->diagnostics.count;
    xml_read(
        context, model,
        &(XmlClient){.root_name = "Platform", .read = visit, .data = &(Fingerprinter){context, digests}});
    context->diagnostics.count = findings; // the first reading has made them all
}
