#include "sema/signature.h"

static const char *const form_words[] = {
    [FORM_SAME_SCALAR] = "T", [FORM_SAME_NUMBER] = "N",
    [FORM_SAME_WHOLE] = "W",  [FORM_SAME_INSTANT] = "I",
    [FORM_SAME_TEXT] = "S",   [FORM_SAME_VALUE] = "V",
    [FORM_ANY] = "any",       [FORM_SCALAR] = "scalar",
    [FORM_KEY] = "key",       [FORM_CONTAINER] = "container",
    [FORM_VALUE] = "value",   [FORM_ROW] = "row",
    [FORM_FIELD] = "field",   [FORM_LABEL] = "label",
    [FORM_FIRST] = "first",   [FORM_MEAN] = "mean",
    [FORM_OWN] = "own",
};

static bool is_word(const char *text, size_t length, const char *word)
{
    return strncmp(text, word, length) == 0 && !word[length];
}

static Slot parse_slot(const char **text)
{
    const char *start = *text;
    const size_t length = strcspn(start, "(),?.");
    *text += length;
    for (Form form = FORM_EXACT + 1; form <= FORM_OWN; form++)
        if (is_word(start, length, form_words[form]))
            return (Slot){form, TYPE_ERROR};
    for (TypeKind kind = TYPE_NULL; kind < TYPE_CACHE; kind++)
        if (is_word(start, length, type_kind_name(kind, DIALECT_CCL)))
            return (Slot){FORM_EXACT, kind};
    g_assert(is_word(start, length, "cache"));
    return (Slot){FORM_EXACT, TYPE_CACHE};
}

Signature signature_parse(const char *text)
{
    Signature signature = {.result = parse_slot(&text)};
    for (text++; *text != ')'; text += strspn(text, ", ")) {
        g_assert(signature.count < MOST_PARAMETERS);
        signature.parameters[signature.count++] = parse_slot(&text);
        if (*text == '?')
            text++;
        else
            signature.required = signature.count;
        if (*text == '.')
            signature.repeated =
                signature.count > 1 && signature.parameters[signature.count - 2].form == FORM_FIELD ? 2 : 1;
        text += strspn(text, ".");
    }
    return signature;
}

bool signature_takes(const Signature *signature, uint32_t argument_count)
{
    if (argument_count <= signature->count)
        return argument_count >= signature->required;
    return signature->repeated && (argument_count - signature->count) % signature->repeated == 0;
}

Slot signature_parameter(const Signature *signature, uint32_t argument)
{
    if (argument >= signature->count)
        argument =
            signature->count - signature->repeated + (argument - signature->count) % signature->repeated;
    return signature->parameters[argument];
}

const char *slot_complaint(Slot slot, const Type *type)
{
    const TypeKind kind = type->kind;
    const bool is_null = kind == TYPE_NULL;
    switch (slot.form) {
    case FORM_SAME_SCALAR:
    case FORM_SCALAR: return is_null || type_is_scalar(type) ? NULL : "a number, a time or a string";
    case FORM_SAME_NUMBER: return is_null || type_is_number(type) ? NULL : "a number";
    case FORM_SAME_WHOLE: return is_null || type_is_whole(type) ? NULL : "a whole number";
    case FORM_SAME_INSTANT: return is_null || type_is_instant(type) ? NULL : "a date or a timestamp";
    case FORM_SAME_TEXT: return is_null || kind == TYPE_STRING || kind == TYPE_BINARY ? NULL : "a string";
    case FORM_CONTAINER: return type->value || kind == TYPE_OBJECT ? NULL : "a vector or a dictionary";
    case FORM_EXACT:
        if (slot.kind == TYPE_MAP)
            return is_null || kind == TYPE_MAP || kind == TYPE_OBJECT ? NULL : "a map";
        return kind == slot.kind ? NULL : type_kind_name(slot.kind, DIALECT_CCL);
    default: return NULL;
    }
}
