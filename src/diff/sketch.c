// Writing a sketch's parts.
#include "diff/sketch.h"

Sketch sketch_for(Context *context, Arena *scratch, Text *out, const Project *project)
{
    return (Sketch){.printer = {.out = out, .project = project, .is_flat = true, .is_canonical = true},
                    .context = context,
                    .scratch = scratch};
}

static size_t start_label(Sketch *sketch, const char *words)
{
    Text *out = sketch->printer.out;
    text_append(out, "", 1);
    const size_t start = out->length;
    put(&sketch->printer, words);
    return start;
}

static Part *start_text(Sketch *sketch, Pos pos, size_t label)
{
    Text *out = sketch->printer.out;
    if (sketch->branch > 1) {
        put(&sketch->printer, " in union branch ");
        put_integer(&sketch->printer, sketch->branch);
    }
    text_append(out, "", 1);
    if (!sketch->lists_parts)
        return &sketch->unlisted;
    ARRAY_PUSH(sketch->scratch, sketch->parts, (Part){.label = label, .text = out->length, .pos = pos});
    return &ARRAY_LAST(sketch->parts);
}

Part *part(Sketch *sketch, Pos pos, const char *label)
{
    return start_text(sketch, pos, start_label(sketch, label));
}

Part *part_named(Sketch *sketch, Pos pos, const char *noun, const Name *name)
{
    const size_t label = start_label(sketch, noun);
    put(&sketch->printer, " '");
    text_append(sketch->printer.out, name->text, name->length);
    put(&sketch->printer, "'");
    return start_text(sketch, pos, label);
}

Part *part_numbered(Sketch *sketch, Pos pos, const char *noun, uint32_t index)
{
    const size_t label = start_label(sketch, noun);
    put(&sketch->printer, " ");
    put_integer(&sketch->printer, index + 1);
    return start_text(sketch, pos, label);
}

void part_of_expr(Sketch *sketch, const char *label, const Expr *expr)
{
    if (!expr)
        return;
    part(sketch, expr_start(expr), label);
    print_expr(&sketch->printer, expr);
}

void part_of_name(Sketch *sketch, const char *label, NameRef name)
{
    if (!name.name)
        return;
    part(sketch, name.pos, label);
    put_name(&sketch->printer, name.name);
}

void sketch_mark(Sketch *sketch, Pos pos)
{
    if (sketch->lists_parts)
        ARRAY_PUSH(sketch->scratch, sketch->marks, (Mark){sketch->printer.out->length, pos});
}

void sketch_names(Sketch *sketch, const NameRefs *names)
{
    put(&sketch->printer, "(");
    FOR_EACH (name, *names) {
        put(&sketch->printer, name == names->items ? "" : ", ");
        put_name(&sketch->printer, name->name);
    }
    put(&sketch->printer, ")");
}
