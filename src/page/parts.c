// Each element's AleriML beside its CCL, with each finding below its line.
#include "page/page.h"

#include <stdbool.h>

enum { PARTS_A_SHEET = 250 };

// A finding that has yet to be shown.
typedef struct Mark {
    json_t *finding;
    const char *path;
    json_int_t line;
} Mark;

static int compare_marks(const void *left, const void *right)
{
    const Mark *a = left, *b = right;
    return (a->line > b->line) - (a->line < b->line);
}

static json_t *add_stretch(json_t *stretches, json_int_t line, const char *start, const char *end)
{
    json_t *findings = json_array();
    json_array_append_new(stretches, json_pack("{sI ss% so}", "line", line, "text", start,
                                               (size_t)(end - start), "marks", findings));
    return findings;
}

// Cuts a quotation after each line that has a mark, and uses those marks up. They are in the order of their
// lines.
static void add_stretches(json_t *stretches, const json_t *quotation, GArray *marks)
{
    const char *path = jsontext_at(quotation, "path"), *start = jsontext_at(quotation, "text");
    json_int_t first = jsontext_number(quotation, "line"), line = first;
    unsigned next = 0;
    for (const char *end = start; end; end = *end ? end + 1 : NULL, line++) {
        end = strchrnul(end, '\n');
        json_t *findings = NULL;
        for (; path && next < marks->len && g_array_index(marks, Mark, next).line <= line; next++) {
            Mark *mark = &g_array_index(marks, Mark, next);
            if (!mark->finding || mark->line != line || g_strcmp0(mark->path, path) != 0)
                continue;
            findings = findings ? findings : add_stretch(stretches, first, start, end);
            json_array_append(findings, g_steal_pointer(&mark->finding));
        }
        if (findings) {
            start = end + 1;
            first = line + 1;
        } else if (!*end) {
            add_stretch(stretches, first, start, end);
        }
    }
}

static json_t *part_view(const json_t *model, json_t *part, size_t index)
{
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(Mark));
    g_autoptr(GString) words = g_string_new(jsontext_at(part, "name"));
    FOR_EACH_JSON (name, json_object_get(part, "ccl_elements"))
        if (g_strcmp0(json_string_value(name), jsontext_at(part, "name")) != 0)
            g_string_append_printf(words, " %s", json_string_value(name));
    FOR_EACH_JSON (number, json_object_get(part, "findings")) {
        json_t *finding =
            json_array_get(json_object_get(model, "findings"), (size_t)json_integer_value(number));
        const Mark mark = {finding, jsontext_at(finding, "path"), jsontext_number(finding, "line")};
        g_array_append_val(marks, mark);
        g_string_append_printf(words, " %s", jsontext_at(finding, "code"));
    }
    g_array_sort(marks, compare_marks);
    json_t *left = json_array(), *right = json_array(), *rest = json_array();
    add_stretches(left, json_object_get(part, "aleriml"), marks);
    FOR_EACH_JSON (statement, json_object_get(part, "ccl"))
        add_stretches(right, statement, marks);
    for (unsigned i = 0; i < marks->len; i++)
        if (g_array_index(marks, Mark, i).finding)
            json_array_append(rest, g_array_index(marks, Mark, i).finding);
    return json_pack("{sO sI ss so so so}", "part", part, "index", (json_int_t)index, "words", words->str,
                     "left", left, "right", right, "rest", rest);
}

static json_t *sheet_view(const json_t *model, const json_t *parts, size_t first)
{
    const size_t end = MIN(first + PARTS_A_SHEET, json_array_size(parts));
    g_autoptr(GString) words = g_string_new(NULL);
    json_t *views = json_array();
    for (size_t i = first; i < end; i++) {
        json_t *view = part_view(model, json_array_get(parts, i), i);
        g_string_append_printf(words, "%s ", jsontext_at(view, "words"));
        json_array_append_new(views, view);
    }
    return json_pack("{sI sI sO ss so}", "first", (json_int_t)first + 1, "last", (json_int_t)end,
                     "first_name", json_object_get(json_array_get(parts, first), "name"), "words", words->str,
                     "html", template_fill("parts", json_pack("{so}", "parts", views)));
}

json_t *page_sheets(const json_t *model)
{
    json_t *parts = json_copy(json_object_get(model, "elements")), *sheets = json_array();
    json_array_extend(parts, json_object_get(model, "definitions"));
    size_t room = PAGE_ROOM / 2;
    for (size_t first = 0; first < json_array_size(parts); first += PARTS_A_SHEET) {
        json_t *sheet = sheet_view(model, parts, first);
        if (json_array_size(parts) > PARTS_A_SHEET)
            page_fit(sheet, &room);
        json_array_append_new(sheets, sheet);
    }
    json_decref(parts);
    return sheets;
}
