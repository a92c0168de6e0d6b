// What the files of the CCL parser share.
#ifndef CCL_READER_H
#define CCL_READER_H

#include "ccl/read.h"
#include "ir/ccl.h"
#include "splash/parser.h"

// A file that is being read, and the one that imports it.
typedef struct OpenFile {
    const SourceFile *file;
    const char *identity; // the same however the path is spelt
    const struct OpenFile *importer;
    uint32_t depth;
} OpenFile;

typedef struct CclReader {
    Parser parser;
    const CclReadOptions *options;
    const OpenFile *open;
    Definition *current; // the statement being parsed, once it has a node
    Columns columns;     // being gathered
    Items items;         // likewise
} CclReader;

// read.c

// Makes the node of the statement being parsed.
void *reader_define(CclReader *reader, size_t size, DefinitionKind kind, const Name *name);

// Statements up to the end of the file or, in a module, its END.
void parse_statements(CclReader *reader, Project *project, bool is_module);

// read_clause.c
NameRef parse_new_name(Parser *parser, const char *what); // one that is being defined
NameRefs parse_names(Parser *parser, const char *what);
NameRefs parse_column_names(Parser *parser); // in parentheses
const Schema *parse_columns(CclReader *reader);
Properties parse_properties(Parser *parser);
Keep *parse_keep(Parser *parser);           // null unless KEEP is next
Partition *parse_partition(Parser *parser); // likewise
Stmt *parse_declare_block(Parser *parser);  // DECLARE ... END

// read_query.c
Items parse_select_list(CclReader *reader);
Source parse_source(Parser *parser);
const Name *parse_alias(Parser *parser); // null if there is none
Ordering parse_ordering(Parser *parser);
Grouping *parse_grouping(Parser *parser);
Select parse_select(CclReader *reader);

// read_element.c: after CREATE and any visibility, which is -1 if none is written.
void parse_element(CclReader *reader, int visibility);
void parse_flex(CclReader *reader);
void parse_splitter(CclReader *reader, int visibility);
int parse_visibility(Parser *parser);

// read_module.c: each starts after its keywords.
void parse_module(CclReader *reader);
void parse_load(CclReader *reader);
void parse_import(CclReader *reader);

// Reads one file, whose `open` the caller has filled in.
Project *read_file(Context *context, const OpenFile *open, const CclReadOptions *options);

#endif
