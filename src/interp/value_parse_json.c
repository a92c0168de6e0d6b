// Reading maps, lists and objects, as value_append_json writes them.
#include "interp/value_text.h"

#include "base/limits.h"
#include "interp/dict.h"

typedef struct JsonReader {
    const char *next;
    GString *token;
    uint32_t depth;
} JsonReader;

static const char blanks[] = " \t\r\n";

static bool accept(JsonReader *reader, char c)
{
    reader->next += strspn(reader->next, blanks);
    return *reader->next == c && reader->next++;
}

// \uXXXX, or -1.
static int32_t read_code_unit(JsonReader *reader)
{
    int32_t unit = 0;
    if (!g_str_has_prefix(reader->next, "\\u"))
        return -1;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(reader->next[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(reader->next[i]);
    }
    reader->next += 6;
    return unit;
}

static bool read_escape(JsonReader *reader)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = reader->next[1] ? strchr(letters, reader->next[1]) : NULL;
    if (letter) {
        g_string_append_c(reader->token, meanings[letter - letters]);
        reader->next += 2;
        return true;
    }
    int32_t character = read_code_unit(reader);
    if (character >= 0xD800 && character < 0xDC00) {
        const int32_t low = read_code_unit(reader);
        character =
            low >= 0xDC00 && low < 0xE000 ? 0x10000 + (character - 0xD800) * 0x400 + low - 0xDC00 : -1;
    }
    if (character <= 0 || !g_unichar_validate((gunichar)character))
        return false;
    g_string_append_unichar(reader->token, (gunichar)character);
    return true;
}

static bool read_quoted(JsonReader *reader, const Type *type, Value *value)
{
    while (*reader->next != '"') {
        if (!*reader->next || (*reader->next == '\\' && !read_escape(reader)))
            return false;
        const size_t length = strcspn(reader->next, "\"\\");
        g_string_append_len(reader->token, reader->next, (gssize)length);
        reader->next += length;
    }
    reader->next++;
    type = type->kind == TYPE_OBJECT ? type_basic(TYPE_STRING) : type;
    return type_is_scalar(type) && !value_parse(reader->token->str, reader->token->len, type, value);
}

// In an `object`, a word has the type that it would have as a literal.
static const Type *type_of_word(const char *word)
{
    gint64 number;
    if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        return type_basic(TYPE_BOOLEAN);
    if (word[strspn(word, "-0123456789")])
        return type_basic(TYPE_FLOAT);
    return type_basic(g_ascii_string_to_signed(word, 10, INT32_MIN, INT32_MAX, &number, NULL) ? TYPE_INTEGER
                                                                                              : TYPE_LONG);
}

static bool read_word(JsonReader *reader, const Type *type, Value *value)
{
    const size_t length = strcspn(reader->next, ",:]} \t\r\n");
    const char *word = g_string_append_len(reader->token, reader->next, (gssize)length)->str;
    reader->next += length;
    if (g_ascii_strcasecmp(word, "null") == 0)
        return true;
    type = type->kind == TYPE_OBJECT ? type_of_word(word) : type;
    return type->kind < TYPE_STRING && !value_parse(word, length, type, value);
}

// What it leaves in `value` must be released, even after a failure.
static bool read_value(JsonReader *reader, const Type *type, Value *value);

static bool read_entry(JsonReader *reader, const Type *type, Dict *dict)
{
    Value key = NULL_VALUE;
    const bool is_read = read_value(reader, type->key ? type->key : type, &key) && !dict_find(dict, key) &&
                         accept(reader, ':') &&
                         read_value(reader, type->value ? type->value : type, dict_place(dict, key));
    value_release(key);
    return is_read;
}

static bool read_item(JsonReader *reader, const Type *type, List *list)
{
    list_append(list, NULL_VALUE);
    return read_value(reader, type->value ? type->value : type, &list->items[list->count - 1]);
}

static bool read_container(JsonReader *reader, TypeKind kind, const Type *type, Value *value)
{
    const char end = kind == TYPE_MAP ? '}' : ']';
    if ((type->kind != kind && type->kind != TYPE_OBJECT) || reader->depth == LIMIT_NESTING)
        return false;
    *value = kind == TYPE_MAP ? dict_new(kind) : list_new(kind);
    if (accept(reader, end))
        return true;
    reader->depth++;
    do {
        if (!(kind == TYPE_MAP ? read_entry(reader, type, value->dict)
                               : read_item(reader, type, value->list)))
            return false;
    } while (accept(reader, ','));
    reader->depth--;
    return accept(reader, end);
}

static bool read_value(JsonReader *reader, const Type *type, Value *value)
{
    g_string_truncate(reader->token, 0);
    if (accept(reader, '{'))
        return read_container(reader, TYPE_MAP, type, value);
    if (accept(reader, '['))
        return read_container(reader, TYPE_LIST, type, value);
    return accept(reader, '"') ? read_quoted(reader, type, value) : read_word(reader, type, value);
}

const char *value_parse_json(const char *text, size_t length, const Type *type, Value *value)
{
    g_autoptr(GString) token = g_string_new(NULL);
    JsonReader reader = {text, token};
    *value = NULL_VALUE;
    if (read_value(&reader, type, value) && reader.next + strspn(reader.next, blanks) == text + length)
        return NULL;
    value_store(value, NULL_VALUE);
    return type->kind == TYPE_LIST
               ? "a list such as [1,null], with items of its type"
               : "a map such as {\"a\":1,null:2}, with each key once, and keys and values of its types";
}
