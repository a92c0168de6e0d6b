// A report's facts as one HTML page. A view is what a template is filled with: facts, arranged for it.
#ifndef PAGE_PAGE_H
#define PAGE_PAGE_H

#include "page/template.h"

// How the page starts, by which an earlier one is known.
#define PAGE_START "<!DOCTYPE html>\n<!-- aleri2ccl report -->\n"

// model.c: the view of a model's line in the list, with all that it opens to. It may run `dot`.
json_t *page_model_view(const json_t *model);

// page.c

// The page is quick to load and small enough to send because only so much is plain HTML. The rest is packed,
// and the script unpacks what the reader opens. This packs the view's "html" unless it fits in `*room`.
void page_fit(json_t *view, size_t *room);
enum { PAGE_ROOM = 2 << 20 };

// Takes the summary's facts, and returns a string.
json_t *page_fill(json_t *summary, json_t *model_views);

// An object's entries, as an array of {key, value}.
json_t *page_entries(json_t *object);

// The segments of a bar, for an object of counts.
json_t *page_bar(json_t *counts);

// parts.c: views of the model's elements and other definitions, in sheets of a size that opens at once.
json_t *page_sheets(const json_t *model);

// picture.c: the view of the model's dataflow; or one whose "lack" says why there is none.
json_t *page_picture(const json_t *model);

#endif
