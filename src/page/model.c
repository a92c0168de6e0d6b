// One model's section of the page.
#include "page/page.h"

#include <stdbool.h>

enum { REMARKS_A_FOLD = 1000 };

static const char *const part_lists[] = {"elements", "definitions", NULL};

// The findings that no element or definition shows.
static json_t *loose_findings(const json_t *model)
{
    const json_t *findings = json_object_get(model, "findings");
    g_autofree bool *is_shown = g_new0(bool, json_array_size(findings) + 1);
    for (const char *const *list = part_lists; *list; list++)
        FOR_EACH_JSON (part, json_object_get(model, *list))
            FOR_EACH_JSON (index, json_object_get(part, "findings"))
                is_shown[json_integer_value(index)] = true;
    json_t *loose = json_array();
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (!is_shown[i])
            json_array_append(loose, json_array_get(findings, i));
    return loose;
}

static json_t *renaming_remarks(const json_t *model)
{
    json_t *remarks = json_array();
    FOR_EACH_JSON (renaming, json_object_get(model, "renamed"))
        json_array_append_new(remarks, json_pack("{ss ss+}", "element", jsontext_at(renaming, "from"), "text",
                                                 "in the CCL it is ", jsontext_at(renaming, "to")));
    return remarks;
}

static json_t *split_remarks(const json_t *model)
{
    json_t *remarks = json_array();
    FOR_EACH_JSON (element, json_object_get(model, "elements")) {
        json_t *names = json_object_get(element, "ccl_elements");
        if (json_array_size(names) > 1)
            json_array_append_new(
                remarks, json_pack("{sO sO}", "element", json_object_get(element, "name"), "text", names));
    }
    return remarks;
}

// Takes the remarks. Later folds are packed, as a browser needs seconds to lay out many thousands.
static json_t *list_view(const char *heading, json_t *remarks)
{
    json_t *folds = json_array();
    for (size_t first = 0; first < json_array_size(remarks); first += REMARKS_A_FOLD) {
        const size_t end = MIN(first + REMARKS_A_FOLD, json_array_size(remarks));
        json_t *some = json_array();
        for (size_t i = first; i < end; i++)
            json_array_append(some, json_array_get(remarks, i));
        json_t *fold = json_pack("{sI sI so}", "first", (json_int_t)first + 1, "last", (json_int_t)end,
                                 "html", template_fill("remarks", json_pack("{so}", "remarks", some)));
        if (first)
            page_fit(fold, &(size_t){0});
        json_array_append_new(folds, fold);
    }
    json_decref(remarks);
    return json_pack("{ss so}", "heading", heading, "folds", folds);
}

static json_t *list_views(const json_t *model)
{
    const json_t *coverage = json_object_get(json_object_get(model, "validation"), "coverage");
    return json_pack("[oooo]", list_view("Not covered", json_incref(json_object_get(coverage, "uncovered"))),
                     list_view("Assumptions", json_incref(json_object_get(model, "assumptions"))),
                     list_view("Renamed", renaming_remarks(model)),
                     list_view("Split into several elements", split_remarks(model)));
}

static json_t *absent_statements(const json_t *model)
{
    json_t *names = json_array();
    for (const char *const *list = part_lists; *list; list++)
        FOR_EACH_JSON (part, json_object_get(model, *list))
            json_array_extend(names, json_object_get(part, "absent"));
    return names;
}

// What a search finds the model by, beside its path.
static json_t *words_of(const json_t *sheets, const json_t *loose)
{
    g_autoptr(GString) words = g_string_new(NULL);
    FOR_EACH_JSON (sheet, sheets)
        g_string_append(words, jsontext_at(sheet, "words"));
    FOR_EACH_JSON (finding, loose)
        g_string_append_printf(words, "%s ", jsontext_at(finding, "code"));
    return json_string(words->str);
}

json_t *page_model_view(const json_t *model)
{
    json_t *sheets = page_sheets(model), *loose = loose_findings(model), *picture = page_picture(model);
    const json_t *validation = json_object_get(model, "validation");
    json_t *view = json_pack(
        "{sO sO sO sO so so sO?}", "path", json_object_get(model, "path"), "status",
        json_object_get(model, "status"), "conversion", json_object_get(model, "conversion"), "verdict",
        json_object_get(validation, "verdict"), "bar", page_bar(json_object_get(model, "element_counts")),
        "words", words_of(sheets, loose), "lack", json_object_get(picture, "lack"));
    json_t *body = json_pack("{so sb so so so so so}", "sheets", sheets, "has_many_sheets",
                             json_array_size(sheets) > 1, "loose", loose, "picture", picture, "absent",
                             absent_statements(model), "lists", list_views(model), "option_list",
                             page_entries(json_object_get(json_object_get(model, "record"), "options")));
    json_object_update(body, (json_t *)model);
    json_object_set_new(view, "html", template_fill("model", body));
    return view;
}
