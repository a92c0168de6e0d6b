// XML with exact positions, on libxml2's SAX2 interface. There is no tree of the document: each top-level
// element is gathered, handed over and forgotten.
#ifndef ALERI_XML_H
#define ALERI_XML_H

#include "base/source.h"
#include "splash/lexer.h"

typedef struct XmlAttribute {
    const char *name;  // without its prefix
    const char *value; // as XML decodes it
    bool is_used;
} XmlAttribute;

typedef enum XmlNodeKind {
    XML_NODE_ELEMENT,
    XML_NODE_ROOT,       // its start tag alone: its children are top-level nodes
    XML_NODE_STRAY_TEXT, // text beside elements; it has only a position
} XmlNodeKind;

typedef struct XmlNode {
    XmlNodeKind kind;
    const char *name; // without its prefix
    Pos pos, content, content_end, end;
    XmlAttribute *attributes;
    uint32_t attribute_count, text_length;
    const char *text; // never null; empty if it is blank or the element has children
    bool is_used, is_text_used;
    const Comment *comments;
    struct XmlNode *children, *next;
} XmlNode;

typedef struct XmlClient {
    const char *root_name; // a fragment has no such element
    // Gets each top-level node, and returns false to stop. For a large file it runs on another thread, which
    // has the context to itself. A node and all that hangs on it last only for the call.
    bool (*read)(XmlNode *node, void *data);
    void *data;
    const Comment *closing; // set to the comments after the last element
} XmlClient;

// The encoding that the XML declaration names, in the context's arena, or null.
const char *xml_declared_encoding(Context *context, Bytes bytes);

// The advice for bytes that don't fit that name, against which --encoding is of no use.
#define XML_DECLARATION_ADVICE                                                                               \
    "Name the file's true encoding in its XML declaration, such as encoding=\"WINDOWS-1252\"."

// Reports XML that is not well formed and returns false, as it does when the client stops it.
bool xml_read(Context *context, const SourceFile *file, XmlClient *client);

// Likewise, from bytes, and it reports those that are not text. `encoding` is for a file that declares none.
bool xml_read_bytes(Context *context, const char *path, Bytes bytes, const char *encoding, XmlClient *client);

// Whether an attribute is meant for XML tools, as xsi:schemaLocation is. Either argument may be null.
bool xml_is_for_tools(const char *prefix, const char *uri);

// Where an attribute's name or, with `of_value`, its value starts.
Pos xml_attribute_pos(const Context *context, const XmlNode *node, const char *name, bool of_value);

// The node's text as code. `plain` holds the anchor of text that is just as the file has it.
Code xml_code(Context *context, const XmlNode *node, Anchor *plain);

#endif
