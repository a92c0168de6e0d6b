#include "ir/comment.h"

#include "base/secret.h"

const Comment *comment_add(Arena *arena, const Comment *list, const char *text, size_t length,
                           bool is_trailing)
{
    char *copy = arena_string(arena, text, length);
    secret_hide(copy);
    return CLONE(arena, Comment, &((Comment){copy, is_trailing, list}));
}

const Comment *comments_join(Arena *arena, const Comment *first, const Comment *second)
{
    const Comment *joined = first, **link = &joined;
    for (; second; second = second->previous) {
        Comment *copy = CLONE(arena, Comment, second);
        copy->previous = first;
        *link = copy;
        link = &copy->previous;
    }
    return joined;
}

const Comment *comments_copy(Arena *arena, const Comment *list)
{
    const Comment *copy = comments_join(arena, NULL, list);
    for (Comment *comment = (Comment *)copy; comment; comment = (Comment *)comment->previous)
        comment->text = arena_string(arena, comment->text, strlen(comment->text));
    return copy;
}
