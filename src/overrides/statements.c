// Both sides of a merge, as lists of statements.
#include "overrides/merge.h"

#include "base/secret.h"
#include "ccl/print.h"
#include "ir/ccl.h"

static void add_declared(Arena *arena, Names *names, const Stmt *stmt)
{
    if (stmt->kind == STMT_TYPEDEF)
        ARRAY_PUSH(arena, *names, stmt->variable->name);
    if (stmt->kind == STMT_FUNCTION)
        ARRAY_PUSH(arena, *names, stmt->function->name);
    if (stmt->kind == STMT_VARIABLES)
        FOR_EACH (declarator, stmt->declarators)
            ARRAY_PUSH(arena, *names, declarator->variable->name);
}

Names names_defined(Arena *arena, const Definition *definition)
{
    Names names = {0};
    if (definition->name)
        ARRAY_PUSH(arena, names, definition->name);
    const Declare *declare = DEFINITION_AS(Declare, DEFINITION_DECLARE, definition);
    if (declare && declare->block)
        FOR_EACH (stmt, declare->block->block.statements)
            add_declared(arena, &names, *stmt);
    if (definition->kind == DEFINITION_LOAD)
        FOR_EACH (output, ((const Load *)definition)->outputs)
            ARRAY_PUSH(arena, names, output->outer.name);
    if (definition->kind == DEFINITION_SPLITTER)
        FOR_EACH (branch, ((const Splitter *)definition)->branches)
            FOR_EACH (target, branch->targets)
                ARRAY_PUSH(arena, names, target->name);
    return names;
}

const char *describe_statement(Arena *arena, const Definition *definition)
{
    return definition->name                         ? arena_format(arena, "'%s'", definition->name->text)
           : definition->kind == DEFINITION_DECLARE ? "this DECLARE block"
                                                    : "this statement";
}

// A comment on a statement's last line belongs to it.
static const char *past_trailing_comment(const char *end)
{
    const char *next = end + strspn(end, " \t");
    if (g_str_has_prefix(next, "//"))
        return next + strcspn(next, "\r\n");
    return g_str_has_prefix(next, "/*") && strstr(next + 2, "*/") ? strstr(next + 2, "*/") + 2 : end;
}

// The last that the comments hold.
static const char *fingerprint_in(Arena *arena, const char *comments)
{
    const char *label = g_strrstr(comments, FINGERPRINT_LABEL);
    if (!label)
        return NULL;
    const char *digits = label + strlen(FINGERPRINT_LABEL);
    digits += strspn(digits, " \t");
    return arena_string(arena, digits, strcspn(digits, " \t\r\n*"));
}

static bool has_password(Arena *arena, const Definition *definition)
{
    const Element *element = as_element(definition);
    const Properties *properties = definition->kind == DEFINITION_ADAPTER
                                       ? &((const Adapter *)definition)->properties
                                   : element && element->clauses ? &element->clauses->properties
                                                                 : &(const Properties){0};
    FOR_EACH (property, *properties) {
        const Expr *value = property->value;
        if (value->kind == EXPR_LITERAL && value->type->kind == TYPE_STRING &&
            secret_redact(arena, property->name->text, value->literal.string))
            return true;
    }
    return false;
}

// Line ends become the output's, so that it does not depend on how the file was checked out.
static const char *joined(Arena *arena, const char *before, const char *code, const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    g_string_append(g_string_append(text, code), after);
    size_t length = 0;
    for (const char *c = text->str; *c; c++)
        if (c[0] != '\r' || c[1] != '\n')
            text->str[length++] = (char)(*c == '\r' ? '\n' : *c);
    return g_strstrip(arena_string(arena, text->str, length));
}

// Takes the statement's text, with its comments from `start` on, and returns where they end.
static const char *add_written(Merge *merge, Definition *definition, const char *start, bool is_last)
{
    const char *first = source_text_at(merge->context, definition->pos);
    const char *last = first + (definition->end - definition->pos);
    const char *end = is_last ? last + strlen(last) : past_trailing_comment(last);
    g_autofree char *before = g_strndup(start, first - start), *code = g_strndup(first, last - first),
                    *after = g_strndup(last, end - last);
    const Statement statement = {.printed = definition,
                                 .parsed = definition,
                                 .is_override = true,
                                 .fingerprint = fingerprint_in(merge->arena, before)};
    ARRAY_PUSH(merge->arena, merge->written, CLONE(merge->arena, Statement, &statement));
    secret_hide(before);
    secret_hide(after);
    if (has_password(merge->arena, definition)) {
        secret_hide(code);
        report(merge->context, DIAG_OVERRIDE_PASSWORD, definition->pos,
               "%s holds a password, which is left out of the CCL",
               describe_statement(merge->arena, definition))
            ->subject = definition->name;
    }
    definition->verbatim = joined(merge->arena, before, code, after);
    return end;
}

bool read_written(Merge *merge, const CclReadOptions *options)
{
    const uint32_t findings = merge->context->diagnostics.count;
    const Project *written = ccl_read(merge->context, merge->overrides->file, options);
    if (diagnostics_since(merge->context, findings, GRAVITY_GAP))
        return false;
    const char *start = merge->overrides->file->text;
    FOR_EACH (definition, written->definitions)
        start = add_written(merge, *definition, start, *definition == ARRAY_LAST(written->definitions));
    return true;
}

// It keeps the name defined, so that its users are not reported as well.
static Definition *stand_in(const Merge *merge, const Definition *definition)
{
    const Name *spelling =
        definition->name ? name_map_get(&merge->project->spellings, definition->name) : NULL;
    const size_t size = MAX(MAX(sizeof(Element), sizeof(Adapter)), sizeof(Library));
    Definition *broken =
        definition_new(merge->arena, size, definition->kind, spelling ? spelling : definition->name, 0);
    broken->is_broken = true;
    return broken;
}

// Each statement's `start` is left as its offset in the text.
static Text print_generated(Merge *merge)
{
    Text text = {merge->arena};
    FOR_EACH (definition, merge->project->definitions) {
        const Statement statement = {
            .printed = *definition,
            .unit = (*definition)->origin ? unit_at(merge, (*definition)->origin->pos) : NULL,
            .start = (Pos)text.length};
        ARRAY_PUSH(merge->arena, merge->generated, CLONE(merge->arena, Statement, &statement));
        ccl_print_definition(merge->project, *definition, &text);
    }
    text_finish(&text);
    return text;
}

void read_generated(Merge *merge, const CclReadOptions *options)
{
    const Text text = print_generated(merge);
    merge->generated_file = source_add(merge->context, merge->overrides->file->path, text.data, text.length);
    if (!merge->generated_file)
        return;
    const Definitions parsed = ccl_read(merge->context, merge->generated_file, options)->definitions;
    uint32_t next = 0;
    FOR_EACH (entry, merge->generated) {
        Statement *statement = *entry;
        statement->start += merge->generated_file->start;
        while (next < parsed.count && parsed.items[next]->pos < statement->start)
            next++;
        const bool is_read = !statement->printed->is_broken && next < parsed.count &&
                             parsed.items[next]->kind == statement->printed->kind;
        statement->parsed = is_read ? parsed.items[next] : stand_in(merge, statement->printed);
        if (!is_read)
            statement->parsed->pos = statement->parsed->end = statement->start;
    }
}
