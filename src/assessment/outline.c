#include "assessment/outline.h"

#include "base/decode.h"
#include "base/secret.h"
#include "ccl/print.h"

static const char *kind_of(const Definition *definition)
{
    static const char *const streams[] = {
        [STREAM_CCL] = "element",   [STREAM_SOURCE] = "source",       [STREAM_COPY] = "copy",
        [STREAM_FILTER] = "filter", [STREAM_COMPUTE] = "compute",     [STREAM_EXTEND] = "extend",
        [STREAM_UNION] = "union",   [STREAM_AGGREGATE] = "aggregate", [STREAM_JOIN] = "join",
        [STREAM_FLEX] = "flex",     [STREAM_PATTERN] = "pattern",
    };
    switch (definition->kind) {
    case DEFINITION_ELEMENT: return streams[as_element(definition)->stream_kind];
    case DEFINITION_STORE: return "store";
    case DEFINITION_DECLARE: return "declarations";
    case DEFINITION_LIBRARY: return "library";
    case DEFINITION_LOCATION: return "location";
    case DEFINITION_ADAPTER: return "adapter";
    case DEFINITION_START: return "start-up";
    default: return "statement";
    }
}

// The first line is quoted from its column, so the others lose as much of their indentation.
static const char *tidied(Arena *arena, const char *text, uint32_t indent)
{
    char *start = arena_alloc(arena, strlen(text) + 1), *out = start;
    for (const char *c = text; *c;) {
        if (*c != '\r' && *c != '\n') {
            *out++ = *c++;
            continue;
        }
        c += line_end_length(c);
        c += MIN(strspn(c, " \t"), indent);
        *out++ = '\n';
    }
    return g_strchomp(start);
}

static Quotation quote_written(Context *context, const Definition *definition)
{
    const Location start = source_locate(context, definition->pos);
    const SourceFile *file = start.file;
    g_autofree char *text = secret_quote(file->text, file->text + start.offset,
                                         file->text + MIN(definition->end - file->start, file->length), NULL);
    return (Quotation){file->path, start.line, tidied(&context->arena, text, start.column - 1)};
}

static Quotation quote_printed(Context *context, const Project *project, const Definition *definition)
{
    Text text = {&context->scratch};
    ccl_print_definition(project, definition, &text);
    text_finish(&text);
    if (definition->verbatim)
        secret_hide(text.data);
    const Quotation quotation = {.text = tidied(&context->arena, text.data + strspn(text.data, "\n"), 0)};
    arena_clear(&context->scratch);
    return quotation;
}

static Part *add_part(Outline *outline, const Definition *definition)
{
    Arena *arena = &outline->context->arena;
    Part *part = CLONE(
        arena, Part,
        (&(Part){.name = definition->name ? definition->name->text : NULL, .kind = kind_of(definition)}));
    ARRAY_PUSH(arena, outline->parts, part);
    return part;
}

// A stream has the first claim to a name that a store or an adapter has too.
static void enter_name(Outline *outline, NameMap *names, const Name *name, const Definition *definition,
                       Part *part)
{
    if (name && (as_element(definition) || !name_map_get(names, name)))
        name_map_set(&outline->context->arena, names, name, part);
}

static int compare_places(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Pos a = (*(Definition *const *)left)->pos, b = (*(Definition *const *)right)->pos;
    return (a > b) - (a < b);
}

// A connection lies inside its stream, and belongs to that part.
static void cut_model(Outline *outline, const Project *model)
{
    Context *context = outline->context;
    Definitions sorted = {0};
    FOR_EACH (definition, model->definitions)
        if ((*definition)->pos && (*definition)->pos < (*definition)->end)
            ARRAY_PUSH(&context->arena, sorted, *definition);
    if (sorted.count)
        g_qsort_with_data(sorted.items, (int)sorted.count, sizeof *sorted.items, compare_places, NULL);
    Part *part = NULL;
    FOR_EACH (entry, sorted) {
        const Definition *definition = *entry;
        if (!part || definition->pos >= part->definition->end) {
            part = add_part(outline, definition);
            part->definition = definition;
            part->start = source_locate(context, definition->pos);
            part->aleriml = quote_written(context, definition);
            part->end = source_locate(context, definition->end);
        }
        enter_name(outline, &outline->by_name, definition->name, definition, part);
    }
    outline->model_count = outline->parts.count;
}

static bool is_before(uint32_t line, uint32_t column, Location place)
{
    return line != place.line ? line < place.line : column < place.column;
}

static Part *part_at(const Outline *outline, const char *path, uint32_t line, uint32_t column)
{
    for (uint32_t low = 0, high = outline->model_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        Part *part = outline->parts.items[middle];
        if (is_before(line, column, part->start))
            high = middle;
        else if (!is_before(line, column, part->end))
            low = middle + 1;
        else
            return g_strcmp0(path, part->aleriml.path) == 0 ? part : NULL;
    }
    return NULL;
}

static Part *part_named(const Outline *outline, const NameMap *first, const Name *name)
{
    Part *part = name ? name_map_get(first, name) : NULL;
    return part || !name
               ? part
               : name_map_get(first == &outline->by_name ? &outline->by_ccl_name : &outline->by_name, name);
}

Part *outline_find(const Outline *outline, const char *path, uint32_t line, uint32_t column,
                   const char *element)
{
    Part *part = part_at(outline, path, line, column);
    return part || !element
               ? part
               : part_named(outline, &outline->by_name, name_table_find(&outline->context->names, element));
}

// Matches CCL statements with the parts that they stand for.
typedef struct Matcher {
    Outline *outline;
    const NameMap *edited_names; // of the edited CCL's statements; null if the conversion is quoted
    Part *nameless[DEFINITION_PREDICTOR + 1]; // for each kind, the first whose statement has no name
} Matcher;

static Part *namesake_of(const Matcher *matcher, const Definition *statement, const Name *name)
{
    return name ? part_named(matcher->outline, &matcher->outline->by_ccl_name, name)
                : matcher->nameless[statement->kind];
}

static void attach(Outline *outline, Part *part, const Definition *statement, const Name *name,
                   Quotation text)
{
    Arena *arena = &outline->context->arena;
    if (!part) {
        part = add_part(outline, statement);
        enter_name(outline, &outline->by_ccl_name, name, statement, part);
    }
    ARRAY_PUSH(arena, part->ccl, text);
    if (as_element(statement) && name && !statement->is_broken)
        ARRAY_PUSH(arena, part->ccl_elements, name->text);
}

// An override has no origin in the model, and goes by its name.
static void match_conversion(Matcher *matcher, const Project *converted)
{
    Outline *outline = matcher->outline;
    FOR_EACH (entry, converted->definitions) {
        const Definition *statement = *entry;
        const Name *spelling = statement->name && !statement->verbatim
                                   ? name_map_get(&converted->spellings, statement->name)
                                   : NULL;
        const Name *name = spelling ? spelling : statement->name;
        const Location origin =
            source_locate(outline->context, statement->origin ? statement->origin->pos : 0);
        Part *part = origin.file ? part_at(outline, origin.file->path, origin.line, origin.column) : NULL;
        part = part ? part : namesake_of(matcher, statement, name);
        if (part)
            enter_name(outline, &outline->by_ccl_name, name, statement, part);
        if (!name && !matcher->nameless[statement->kind])
            matcher->nameless[statement->kind] = part;
        if (!matcher->edited_names)
            attach(outline, part, statement, name, quote_printed(outline->context, converted, statement));
        else if (part && name && !name_map_get(matcher->edited_names, name))
            ARRAY_PUSH(&outline->context->arena, part->absent, name->text);
    }
}

Outline outline_of(Context *context, const Project *model, const Project *converted, const Project *edited)
{
    Outline outline = {context};
    cut_model(&outline, model);
    NameMap edited_names = {0};
    for (uint32_t i = 0; edited && i < edited->definitions.count; i++)
        if (edited->definitions.items[i]->name)
            name_map_set(&context->arena, &edited_names, edited->definitions.items[i]->name, edited);
    Matcher matcher = {&outline, edited ? &edited_names : NULL};
    match_conversion(&matcher, converted);
    for (uint32_t i = 0; edited && i < edited->definitions.count; i++) {
        const Definition *statement = edited->definitions.items[i];
        if (statement->pos && statement->pos < statement->end)
            attach(&outline, namesake_of(&matcher, statement, statement->name), statement, statement->name,
                   quote_written(context, statement));
    }
    return outline;
}
