// What the files of the AleriML reader share. Reading marks each attribute, child and text that it uses,
// and whatever is left unmarked is reported, so nothing can be dropped in silence.
#ifndef ALERI_READER_H
#define ALERI_READER_H

#include "aleri/xml.h"
#include "splash/parser.h"

typedef struct Reader {
    Context *context;
    Arena *arena;
    Arena scratch; // for what is not needed after the current top-level element
    Project *project;
    bool has_content; // a root or an element has been accepted as AleriML
} Reader;

// node.c

// Names of elements and attributes ignore case.
bool node_is(const XmlNode *node, const char *name);

// The next child of that name after `previous`, or the first if that is null.
XmlNode *node_child(const XmlNode *parent, const XmlNode *previous, const char *name);
uint32_t node_count_children(const XmlNode *parent, const char *name);

// The one child of that name, or null. A second one is reported.
XmlNode *node_only_child(Reader *reader, const XmlNode *parent, const char *name);

#define FOR_CHILDREN(child, parent, name)                                                                    \
    for (XmlNode * (child) = NULL; ((child) = node_child(parent, child, name));)

// Null when the attribute is absent.
const char *node_attribute(XmlNode *node, const char *name);
Pos node_value_pos(const Reader *reader, const XmlNode *node, const char *name);

// Whether every attribute has been read.
bool node_is_used_up(const XmlNode *node);

// Marks attributes, given as a list that ends in null, that have no effect.
void node_ignore(XmlNode *node, const char *const *names);

// The value without the blanks around it. Null when it is absent or blank, which is reported if
// `is_required`.
const Name *node_name(Reader *reader, XmlNode *node, const char *attribute, bool is_required);
NameRef node_reference(Reader *reader, XmlNode *node, const char *attribute, bool is_required);

// The words of a value, in the scratch arena. Blanks and commas separate them, and "=" is a word of its own.
NameRefs node_words(Reader *reader, XmlNode *node, const char *attribute);

// These report a value that is not allowed, and then give what they give for an absent one.
bool node_flag(Reader *reader, XmlNode *node, const char *attribute, bool absent);
int64_t node_number(Reader *reader, XmlNode *node, const char *attribute, int64_t least, int64_t most,
                    int64_t absent);

// The index of the value in a list that ends in null. Case, blanks, '-' and '_' don't count.
int node_choice(Reader *reader, XmlNode *node, const char *attribute, const char *const *choices, int absent);

// Reports an attribute that must be there. Returns whether it is.
bool node_require(Reader *reader, XmlNode *node, const char *attribute);

// The XML comments at the node, and its `comments` attribute.
const Comment *node_comments(Reader *reader, XmlNode *node);

// Starts a parser on the node's text. `anchor` must last as long as the parser.
void node_parser(Reader *reader, XmlNode *node, Parser *parser, Anchor *anchor);

// Parses the node's text, and adds the comments in and around it to `comments`.
Expr *node_expression(Reader *reader, XmlNode *node, const Comment **comments);

// Makes a definition from a node and adds it to the project. It becomes the subject of diagnostics.
void *node_define(Reader *reader, XmlNode *node, size_t size, DefinitionKind kind, const Name *name);

// Reports what reading has not used, in the node and below. Comments left there are added to `comments`.
void node_report_unused(Reader *reader, XmlNode *node, const Comment **comments);

// streams.c: null if the node is no stream.
Element *read_stream(Reader *reader, XmlNode *node);

// connectors.c: a DataLocation or a StartUp, or null if the node is neither; and a stream's connections.
Definition *read_connector_element(Reader *reader, XmlNode *node);
void read_connections(Reader *reader, XmlNode *node, const Element *element);

// code.c
Definition *read_global(Reader *reader, XmlNode *node);
void read_locals(Reader *reader, XmlNode *node, Element *element);
void read_methods(Reader *reader, XmlNode *node, Element *element);
void read_patterns(Reader *reader, XmlNode *node, Element *element);

// settings.c
void read_settings(Reader *reader, XmlNode *node, Element *element);

// joins.c: puts the query's sources in joining order, and gives it its joins.
void read_joins(Reader *reader, XmlNode *node, Element *element, Select *select);

#endif
