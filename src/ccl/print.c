// A project's statements, one after another.
#include "ccl/print.h"

#include "ccl/printer.h"

static void print_property(Printer *printer, const void *entry)
{
    const Property *property = entry;
    put(printer, property->name->text);
    put(printer, " = ");
    print_expr(printer, property->value);
}

void print_properties(Printer *printer, const Properties *properties)
{
    if (!properties->count)
        return;
    printer->indent++;
    new_line(printer);
    put(printer, "PROPERTIES");
    print_list(printer, LIST_OF(*properties, print_property));
    printer->indent--;
}

static void print_store(Printer *printer, const Store *store)
{
    put(printer, store->is_default ? "CREATE DEFAULT " : "CREATE ");
    put(printer, store->kind == STORE_LOG ? "LOG STORE " : "MEMORY STORE ");
    put_name(printer, store->base.name);
    print_properties(printer, &store->properties);
}

static void print_library(Printer *printer, const Library *library)
{
    put(printer, "CREATE LIBRARY ");
    put_name(printer, library->base.name);
    put(printer, library->is_java ? " LANGUAGE JAVA FROM " : " LANGUAGE C FROM ");
    put_string(printer, library->path);
    put(printer, " (");
    printer->indent++;
    FOR_EACH (function, library->functions) {
        new_line(printer);
        print_signature(printer, *function);
        put(printer, ";");
    }
    printer->indent--;
    new_line(printer);
    put(printer, ")");
}

static void print_adapter(Printer *printer, const Adapter *adapter)
{
    put(printer, adapter->is_output ? "ATTACH OUTPUT ADAPTER " : "ATTACH INPUT ADAPTER ");
    put_name(printer, adapter->base.name);
    put(printer, " TYPE ");
    put_name(printer, adapter->type.name);
    put(printer, " TO ");
    put_name(printer, adapter->target.name);
    if (adapter->group.name) {
        put(printer, " GROUP ");
        put_name(printer, adapter->group.name);
    }
    print_properties(printer, &adapter->properties);
}

static void print_group(Printer *printer, const void *entry)
{
    const AdapterGroup *group = entry;
    put_name(printer, group->name.name);
    put(printer, group->is_manual ? " NOSTART" : "");
}

static void print_statement(Printer *printer, const Definition *definition)
{
    printer->sources = NULL;
    switch (definition->kind) {
    case DEFINITION_STORE: print_store(printer, (const Store *)definition); break;
    case DEFINITION_ELEMENT: print_element(printer, (const Element *)definition); break;
    case DEFINITION_DECLARE: print_declare(printer, ((const Declare *)definition)->block); break;
    case DEFINITION_LIBRARY: print_library(printer, (const Library *)definition); break;
    case DEFINITION_ADAPTER: print_adapter(printer, (const Adapter *)definition); break;
    case DEFINITION_START:
        put(printer, "ADAPTER START GROUPS");
        print_list(printer, LIST_OF(((const Start *)definition)->groups, print_group));
        break;
    case DEFINITION_SCHEMA: print_named_schema(printer, (const NamedSchema *)definition); break;
    case DEFINITION_SPLITTER: print_splitter(printer, (const Splitter *)definition); break;
    case DEFINITION_MODULE: print_module(printer, (const Module *)definition); break;
    case DEFINITION_LOAD: print_load(printer, (const Load *)definition); break;
    case DEFINITION_PREDICTOR: print_predictor(printer, (const Predictor *)definition); break;
    case DEFINITION_IMPORT:
        put(printer, "IMPORT ");
        put_string(printer, ((const Import *)definition)->path);
        break;
    case DEFINITION_LOCATION: g_assert_not_reached(); // not CCL
    }
    put(printer, ";");
}

// A bare line, which is neither CCL nor a comment, so that ESP can't compile an unfinished project.
static void print_gaps(Printer *printer, const Gaps *gaps)
{
    FOR_EACH (gap, *gaps) {
        put(printer, "TODO(");
        put(printer, diagnostic_info((*gap)->code)->code);
        put(printer, "): ");
        put_inert(printer, (*gap)->message);
        new_line(printer);
    }
}

static void start_paragraph(Printer *printer)
{
    if (printer->out->length || printer->is_continuation)
        new_line(printer);
}

// One that is broken leaves its comments and its TODO lines.
void print_commented_statement(Printer *printer, const Definition *definition)
{
    put_leading_comments(printer, definition->verbatim ? NULL : definition->comments);
    if (definition->gaps)
        print_gaps(printer, definition->gaps);
    if (definition->verbatim) {
        put(printer, definition->verbatim);
        return;
    }
    if (definition->is_broken)
        return;
    print_statement(printer, definition);
    put_trailing_comments(printer, definition->comments);
}

static void print_definition(Printer *printer, const Definition *definition)
{
    start_paragraph(printer);
    print_commented_statement(printer, definition);
    if (!definition->is_broken)
        new_line(printer);
}

void ccl_print_definition(const Project *project, const Definition *definition, Text *out)
{
    print_definition(&(Printer){.out = out, .project = project}, definition);
}

// A stretch of a project's definitions, and the text that it is appended to.
typedef struct Share {
    const Project *project;
    uint32_t first;
    Text *out;
} Share;

enum { SHARE_SIZE = 4096 };

static void *print_share(void *data)
{
    const Share share = *(Share *)data;
    Text out = *share.out; // on this thread's stack, so that the threads write to no common cache line
    Printer printer = {.out = &out, .project = share.project, .is_continuation = share.first > 0};
    const Definitions *definitions = &share.project->definitions;
    for (uint32_t i = share.first; i < MIN(share.first + SHARE_SIZE, definitions->count); i++)
        print_definition(&printer, definitions->items[i]);
    *share.out = out;
    return NULL;
}

// Printing changes nothing, so a second thread can take every other share of a large project.
static void print_definitions(const Project *project, Text *out)
{
    Arena arena = {0};
    Text ahead = {&arena};
    for (uint32_t first = 0; first < project->definitions.count; first += 2 * SHARE_SIZE) {
        Share next = {project, first + SHARE_SIZE, &ahead};
        GThread *thread =
            next.first < project->definitions.count ? g_thread_new("printer", print_share, &next) : NULL;
        print_share(&(Share){project, first, out});
        if (thread) {
            g_thread_join(thread);
            text_append(out, ahead.data, ahead.length);
            ahead.length = 0;
        }
    }
    arena_finish(&arena);
}

void ccl_print(const Project *project, Text *out)
{
    Printer printer = {.out = out, .project = project};
    put_leading_comments(&printer, project->heading);
    if (project->gaps.count) {
        start_paragraph(&printer);
        print_gaps(&printer, &project->gaps);
    }
    print_definitions(project, out);
    if (project->closing) {
        start_paragraph(&printer);
        put_leading_comments(&printer, project->closing);
    }
}
