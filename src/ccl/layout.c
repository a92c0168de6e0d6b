// Words, lines, comments and lists.
#include "ccl/printer.h"

enum { LINE_WIDTH = 100, INDENT_WIDTH = 4 };

void put_integer(Printer *printer, int64_t value)
{
    char digits[24], *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    text_append(printer->out, first, (size_t)(digits + sizeof digits - first));
}

void put_string(Printer *printer, const char *text)
{
    static const char special[] = "'\\\n\r\t", letters[] = "'\\nrt";
    put(printer, "'");
    for (size_t plain; text[plain = strcspn(text, special)]; text += plain + 1) {
        text_append(printer->out, text, plain);
        text_append(printer->out, (const char[]){'\\', letters[strchr(special, text[plain]) - special]}, 2);
    }
    put(printer, text);
    put(printer, "'");
}

static const Name *spelling_of(const Printer *printer, const Name *name)
{
    const Name *spelling =
        printer->project->spellings.count ? name_map_get(&printer->project->spellings, name) : NULL;
    return spelling ? spelling : name;
}

void put_name(Printer *printer, const Name *name)
{
    name = spelling_of(printer, name);
    if (!name->is_plain)
        put(printer, "\"");
    text_append(printer->out, name->text, name->length);
    if (!name->is_plain)
        put(printer, "\"");
}

void put_name_with_suffix(Printer *printer, const Name *name, const char *suffix)
{
    if (!*suffix) {
        put_name(printer, name);
        return;
    }
    name = spelling_of(printer, name);
    const char *quote = name->is_plain || name->keyword != KW_NONE ? "" : "\"";
    put(printer, quote);
    put(printer, name->text);
    put(printer, suffix);
    put(printer, quote);
}

static void put_reference(Printer *printer, const void *reference)
{
    put_name(printer, ((const NameRef *)reference)->name);
}

void put_names(Printer *printer, const NameRefs *names)
{
    print_list(printer, LIST_OF(*names, put_reference, .is_parenthesized = true));
}

void new_line(Printer *printer)
{
    Text *out = printer->out;
    const size_t width = (size_t)printer->indent * INDENT_WIDTH;
    text_reserve(out, 1 + width);
    out->data[out->length++] = '\n';
    printer->line_start = out->length;
    memset(out->data + out->length, ' ', width);
    out->length += width;
}

void blank_line(Printer *printer)
{
    put(printer, "\n");
    new_line(printer);
}

static void put_visible(Printer *printer, const char *text, size_t length)
{
    for (const char *c = text; c < text + length; c = g_utf8_next_char(c)) {
        const bool is_control = steers_display(g_utf8_get_char(c));
        if (is_control || (c[0] == '/' && c > text && c[-1] == '*'))
            put(printer, " ");
        if (!is_control)
            text_append(printer->out, c, (size_t)(g_utf8_next_char(c) - c));
    }
}

void put_inert(Printer *printer, const char *text)
{
    put_visible(printer, text, strlen(text));
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + (line[0] == '\r' && line[1] == '\n' ? 2 : line[0] != '\0');
}

static size_t trimmed_length(const char *line)
{
    size_t length = strcspn(line, "\r\n");
    // Some compilers join a line that ends in a backslash to the next, which would put code in the comment.
    while (length && (g_ascii_isspace(line[length - 1]) || line[length - 1] == '\\'))
        length--;
    return length;
}

// The indentation that the lines after the first have in common.
static size_t common_indentation(const char *text)
{
    size_t common = SIZE_MAX;
    for (const char *line = next_line(text); *line; line = next_line(line))
        if (trimmed_length(line))
            common = MIN(common, strspn(line, " \t"));
    return common;
}

// Always as `//` lines, which no text can escape from once it is split at its line ends.
static void put_comment(Printer *printer, const char *text)
{
    const size_t indentation = common_indentation(text);
    uint32_t breaks = 0;
    bool is_first = true;
    for (const char *line = text; *line; line = next_line(line)) {
        const size_t length = trimmed_length(line),
                     skipped = line == text ? strspn(line, " \t") : indentation;
        breaks += !is_first;
        if (!length)
            continue;
        for (; breaks; breaks--) {
            new_line(printer);
            put(printer, breaks > 1 ? "//" : "");
        }
        put(printer, "// ");
        put_visible(printer, line + skipped, length - skipped);
        is_first = false;
    }
    if (is_first)
        put(printer, "//");
}

typedef enum Placing { PLACE_BEFORE, PLACE_AFTER, PLACE_BELOW } Placing;

static void put_comments(Printer *printer, const Comment *comments, Placing placing)
{
    g_autoptr(GPtrArray) reversed = g_ptr_array_new();
    for (; comments; comments = comments->previous)
        if (placing == PLACE_BELOW || comments->is_trailing == (placing == PLACE_AFTER))
            g_ptr_array_add(reversed, (void *)comments->text);
    for (guint i = reversed->len; i-- > 0;) {
        if (placing == PLACE_AFTER && i + 1 == reversed->len)
            put(printer, " ");
        else if (placing != PLACE_BEFORE)
            new_line(printer);
        put_comment(printer, reversed->pdata[i]);
        if (placing == PLACE_BEFORE)
            new_line(printer);
    }
}

void put_leading_comments(Printer *printer, const Comment *comments)
{
    if (comments)
        put_comments(printer, comments, PLACE_BEFORE);
}

void put_trailing_comments(Printer *printer, const Comment *comments)
{
    if (comments)
        put_comments(printer, comments, PLACE_AFTER);
}

void put_closing_comments(Printer *printer, const Comment *comments)
{
    if (comments)
        put_comments(printer, comments, PLACE_BELOW);
}

// Whether a flat form can stop, since it will be thrown away.
static bool has_overflowed(const Printer *printer)
{
    return printer->is_flat && printer->out->length - printer->line_start > LINE_WIDTH;
}

void print_fitting(Printer *printer, PrintForm *form, const void *thing)
{
    if (printer->is_flat) {
        form(printer, thing, false);
        return;
    }
    const size_t start = printer->out->length;
    printer->is_flat = true;
    form(printer, thing, false);
    const bool fits = !has_overflowed(printer);
    printer->is_flat = false;
    if (!fits) {
        printer->out->length = start;
        form(printer, thing, true);
    }
}

static const void *list_item(const List *list, uint32_t index)
{
    return (const char *)list->items + index * list->size;
}

static void print_list_form(Printer *printer, const void *thing, bool is_broken)
{
    const List *list = thing;
    put(printer, list->is_parenthesized ? "(" : is_broken ? "" : " ");
    printer->indent += is_broken;
    for (uint32_t i = 0; i < list->count && !has_overflowed(printer); i++) {
        const Comment *comments = list->comments ? list->comments(list_item(list, i)) : NULL;
        if (is_broken)
            new_line(printer);
        put_leading_comments(printer, comments);
        list->print(printer, list_item(list, i));
        if (i + 1 < list->count)
            put(printer, is_broken ? "," : ", ");
        put_trailing_comments(printer, comments);
    }
    printer->indent -= is_broken;
    if (list->is_parenthesized && is_broken)
        new_line(printer);
    if (list->is_parenthesized)
        put(printer, ")");
}

void print_list(Printer *printer, List list)
{
    for (uint32_t i = 0; list.comments && i < list.count; i++) {
        if (list.comments(list_item(&list, i))) {
            print_list_form(printer, &list, true);
            return;
        }
    }
    print_fitting(printer, print_list_form, &list);
}
