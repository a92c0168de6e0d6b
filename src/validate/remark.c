#include "validate/validation.h"

void remark(Validation *validation, RemarkKind kind, Pos pos, const Name *subject, const char *format, ...)
{
    Arena *arena = &validation->context->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(arena, validation->verdict.remarks, (Remark){kind, pos, subject, text});
}
