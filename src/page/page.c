#include "page/page.h"

#include "page/assets.h"
#include "report/plain.h"

#include <stdbool.h>
#include <zlib.h>

void page_fit(json_t *view, size_t *room)
{
    const json_t *html = json_object_get(view, "html");
    const size_t length = json_string_length(html);
    if (length <= *room) {
        *room -= length;
        return;
    }
    uLongf size = compressBound(length);
    g_autofree Bytef *bytes = g_malloc(size);
    if (compress(bytes, &size, (const Bytef *)json_string_value(html), length) != Z_OK)
        return;
    g_autofree char *text = g_base64_encode(bytes, size);
    json_object_set_new(view, "packed", json_string_nocheck(text));
    json_object_set_new(view, "html", json_string(""));
}

json_t *page_entries(json_t *object)
{
    const char *key;
    json_t *value, *entries = json_array();
    json_object_foreach (object, key, value) {
        json_array_append_new(entries, json_pack("{ss sO}", "key", key, "value", value));
    }
    return entries;
}

json_t *page_bar(json_t *counts)
{
    json_t *entries = page_entries(counts), *segments = json_array();
    json_int_t total = 0;
    FOR_EACH_JSON (entry, entries) {
        total += jsontext_number(entry, "value");
        if (jsontext_number(entry, "value"))
            json_array_append(segments, entry);
    }
    json_decref(entries);
    return json_pack("{sI so}", "total", total, "segments", segments);
}

// The page's policy lets no other script run.
static json_t *script_hash(void)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)ASSET_PAGE_JS, -1);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_get_digest(sum, digest, &length);
    g_autofree char *text = g_base64_encode(digest, length);
    return json_string(text);
}

json_t *page_fill(json_t *summary, json_t *model_views)
{
    json_t *bars = json_object(), *counts, *lack = json_null();
    const char *name;
    json_object_foreach (json_object_get(summary, "summary"), name, counts) {
        json_object_set_new(bars, name, page_bar(counts));
    }
    FOR_EACH_JSON (set, json_object_get(json_object_get(summary, "record"), "options"))
        json_object_set_new(set, "option_list", page_entries(json_object_get(set, "options")));
    FOR_EACH_JSON (cause, json_object_get(summary, "causes")) {
        const char *explanation = jsontext_at(cause, "explanation");
        json_object_set_new(cause, "gist", json_stringn(explanation, first_sentence_length(explanation)));
    }
    json_int_t passed = 0;
    FOR_EACH_JSON (model, model_views) {
        passed += !jsontext_number(model, "status");
        lack = jsontext_at(model, "lack") ? json_object_get(model, "lack") : lack;
    }
    const bool all_passed = (size_t)passed == json_array_size(model_views);
    json_object_set_new(summary, "fails_otherwise",
                        json_boolean(all_passed && jsontext_number(summary, "status")));
    json_object_update_new(
        summary, json_pack("{so sO sI sb sO ss ss so}", "bars", bars, "model_views", model_views, "passed",
                           passed, "is_single", json_array_size(model_views) == 1, "lack", lack, "style",
                           ASSET_PAGE_CSS, "script", ASSET_PAGE_JS, "script_hash", script_hash()));
    return template_fill("page", summary);
}
