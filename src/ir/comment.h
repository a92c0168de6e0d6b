// The author's comments, kept beside what they describe.
#ifndef IR_COMMENT_H
#define IR_COMMENT_H

#include "base/arena.h"

#include <stdbool.h>

// A list in reverse order, so that adding to it leaves the shared rest unchanged. Null is the empty list.
typedef struct Comment {
    const char *text; // without comment marks, and with secrets hidden; may have several lines
    bool is_trailing; // stood after the thing described, on its last line
    const struct Comment *previous;
} Comment;

const Comment *comment_add(Arena *arena, const Comment *list, const char *text, size_t length,
                           bool is_trailing);
const Comment *comments_copy(Arena *arena, const Comment *list); // with the texts
const Comment *comments_join(Arena *arena, const Comment *first, const Comment *second);

#endif
