// Pairing the entries of two outlines and the parts of two entries, and wording what does not agree.
#include "diff/sketch.h"

#include "base/secret.h"

enum { SHOWN_BEFORE = 60, SHOWN_LENGTH = 160 }; // bytes of a long text: before the difference, and in all

typedef ARRAY(const char *) Keys;

typedef struct Pairing {
    uint32_t *partners; // for each new key, the index of the golden's, or NOT_FOUND
    bool *is_taken;     // for each of the golden's
} Pairing;

// One side's entry, with its parts listed.
typedef struct Detail {
    const Entry *entry;
    Text text;
    Sketch sketch;
    Keys labels;
} Detail;

typedef struct Comparison {
    Arena *arena, scratch;
    Differences differences;
    const Entry *entry; // that differences are about
} Comparison;

// Keys that occur several times pair up in order.
static Pairing pair_up(Arena *arena, const Keys *keys, const Keys *golden)
{
    const Pairing pairing = {NEW_MANY(arena, uint32_t, keys->count), NEW_MANY(arena, bool, golden->count)};
    uint32_t common = 0;
    for (;
         common < MIN(keys->count, golden->count) && strcmp(keys->items[common], golden->items[common]) == 0;
         common++) {
        pairing.partners[common] = common;
        pairing.is_taken[common] = true;
    }
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    const char ***next = NEW_MANY(arena, const char **, golden->count);
    for (uint32_t i = golden->count; i-- > common;) {
        next[i] = g_hash_table_lookup(first, golden->items[i]);
        g_hash_table_insert(first, (char *)golden->items[i], &golden->items[i]);
    }
    for (uint32_t i = common; i < keys->count; i++) {
        const char **found = g_hash_table_lookup(first, keys->items[i]);
        const uint32_t partner = pairing.partners[i] = found ? ARRAY_INDEX(*golden, found) : NOT_FOUND;
        if (found) {
            pairing.is_taken[partner] = true;
            g_hash_table_insert(first, (char *)*found, next[partner]);
        }
    }
    return pairing;
}

G_GNUC_PRINTF(4, 5)
static Difference *differ(Comparison *comparison, Pos pos, Pos golden_pos, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *rest = arena_vformat(&comparison->scratch, format, arguments);
    va_end(arguments);
    const Entry *entry = comparison->entry;
    const Difference difference = {
        .subject = entry->is_named ? entry->name : NULL,
        .message = arena_format(comparison->arena, entry->is_named ? "'%s'%s" : "%s%s", entry->name, rest),
        .pos = pos,
        .golden_pos = golden_pos,
    };
    ARRAY_PUSH(comparison->arena, comparison->differences, difference);
    return &ARRAY_LAST(comparison->differences);
}

static const char *text_of(const Detail *detail, const Part *part)
{
    return detail->text.data + part->text;
}

static const char *character_start(const char *c)
{
    return g_utf8_prev_char(c + 1);
}

// A piece of a part's text, fit to be shown, and its place in the source.
typedef struct Quote {
    const char *text;
    Pos pos;
} Quote;

// The text around an offset: in code, the statement there.
static Quote quote(Arena *arena, const Detail *detail, const Part *part, size_t offset, bool is_whole)
{
    char *text = arena_format(arena, "%s", text_of(detail, part));
    size_t start = 0, end = strlen(text);
    secret_hide(text);
    Pos pos = part->pos;
    const Mark *marks = detail->sketch.marks.items;
    uint32_t low = 0;
    for (uint32_t high = is_whole ? 0 : detail->sketch.marks.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (marks[middle].offset <= part->text + offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low && marks[low - 1].offset >= part->text) {
        start = marks[low - 1].offset - part->text;
        pos = marks[low - 1].pos;
        end = low < detail->sketch.marks.count ? MIN(end, marks[low].offset - part->text) : end;
    }
    const bool is_long = end - start > SHOWN_LENGTH, is_cut_before = is_long && offset - start > SHOWN_BEFORE;
    const char *first = character_start(text + (is_cut_before ? offset - SHOWN_BEFORE : start));
    const char *last = character_start(text + MIN(end, (size_t)(first - text) + SHOWN_LENGTH));
    char *shown = g_strchomp(arena_string(arena, first, (size_t)(last - first)));
    return (Quote){
        arena_format(arena, "%s%s%s", is_cut_before ? "..." : "", shown, last < text + end ? "..." : ""),
        pos};
}

// firstnonnull(a, b) against firstnonnull(a)
static bool adds_other_side(const char *longer, const char *shorter)
{
    const size_t common = strlen(shorter) - 1;
    return g_str_has_prefix(shorter, "firstnonnull(") && strncmp(longer, shorter, common) == 0 &&
           longer[common] == ',';
}

static void compare_texts(Comparison *comparison, const Detail *detail, const Part *part,
                          const Detail *golden, const Part *other)
{
    const char *text = text_of(detail, part), *golden_text = text_of(golden, other),
               *label = detail->text.data + part->label;
    size_t offset = 0;
    while (text[offset] && text[offset] == golden_text[offset])
        offset++;
    if (text[offset] == golden_text[offset])
        return;
    if (part->is_secret || other->is_secret) {
        differ(comparison, part->pos, other->pos, ": %s differs; it holds a secret, and is not shown", label)
            ->is_secret = true;
        return;
    }
    const Quote ours = quote(&comparison->scratch, detail, part, offset, false),
                theirs = quote(&comparison->scratch, golden, other, offset, false);
    Difference *difference = differ(comparison, ours.pos, theirs.pos,
                                    ": %s has `%s` where the golden has `%s`", label, ours.text, theirs.text);
    if (part->is_full_join_key && (adds_other_side(text, golden_text) || adds_other_side(golden_text, text)))
        difference->help =
            "By default the key of a full outer join adds the other side, since a row that only that "
            "side has would get a null key and be lost. --full-join-keys written gives the vendor's "
            "one-sided form.";
}

static void report_lone_part(Comparison *comparison, const Detail *detail, const Part *part,
                             const Entry *other, bool is_new)
{
    if (part->is_implied)
        return;
    const char *text = part->is_secret ? "" : quote(&comparison->scratch, detail, part, 0, true).text;
    differ(comparison, is_new ? part->pos : other->pos, is_new ? other->pos : part->pos, ": %s%s%s%s is %s",
           detail->text.data + part->label, *text ? ", `" : "", text, *text ? "`," : "",
           is_new ? "not in the golden" : "only in the golden")
        ->is_secret = part->is_secret;
}

// Of each sequence, the first two parts that have changed places.
static void compare_order(Comparison *comparison, const Detail *detail, const Detail *golden, Pairing pairing)
{
    const Part *previous[SEQUENCE_COUNT] = {0}, *parts = detail->sketch.parts.items;
    bool is_reported[SEQUENCE_COUNT] = {[SEQUENCE_NONE] = true};
    FOR_EACH (part, detail->sketch.parts) {
        const uint32_t partner = pairing.partners[part - parts];
        const Part *before = previous[part->sequence];
        if (partner == NOT_FOUND || is_reported[part->sequence])
            continue;
        previous[part->sequence] = part;
        if (!before || pairing.partners[before - parts] < partner)
            continue;
        is_reported[part->sequence] = true;
        differ(comparison, part->pos, golden->sketch.parts.items[partner].pos,
               ": %s comes after %s, and in the golden before it", detail->text.data + part->label,
               detail->text.data + before->label)
            ->is_secret = part->is_secret;
    }
}

static void list_parts(Detail *detail, Arena *scratch, const Outline *outline, const Entry *entry)
{
    *detail = (Detail){.entry = entry, .text = {scratch}};
    detail->sketch = sketch_for(outline->context, scratch, &detail->text, entry->project);
    detail->sketch.lists_parts = true;
    sketch_entry(&detail->sketch, entry);
    text_finish(&detail->text);
    FOR_EACH (part, detail->sketch.parts)
        ARRAY_PUSH(scratch, detail->labels, detail->text.data + part->label);
}

static void compare_parts(Comparison *comparison, const Detail *detail, const Detail *golden)
{
    const Pairing pairing = pair_up(&comparison->scratch, &detail->labels, &golden->labels);
    FOR_EACH (part, detail->sketch.parts) {
        const uint32_t partner = pairing.partners[ARRAY_INDEX(detail->sketch.parts, part)];
        if (partner == NOT_FOUND)
            report_lone_part(comparison, detail, part, golden->entry, true);
        else
            compare_texts(comparison, detail, part, golden, &golden->sketch.parts.items[partner]);
    }
    FOR_EACH (part, golden->sketch.parts)
        if (!pairing.is_taken[ARRAY_INDEX(golden->sketch.parts, part)])
            report_lone_part(comparison, golden, part, detail->entry, false);
    compare_order(comparison, detail, golden, pairing);
}

static void compare_entries(Comparison *comparison, const Outline *outline, const Entry *entry,
                            const Outline *golden, const Entry *other)
{
    const size_t length = entry->end - entry->start;
    if (length == other->end - other->start &&
        memcmp(outline->text.data + entry->start, golden->text.data + other->start, length) == 0)
        return;
    Detail ours, theirs;
    list_parts(&ours, &comparison->scratch, outline, entry);
    list_parts(&theirs, &comparison->scratch, golden, other);
    compare_parts(comparison, &ours, &theirs);
    arena_clear(&comparison->scratch);
}

static Keys names_of(Arena *arena, const Outline *outline)
{
    Keys names = {0};
    FOR_EACH (entry, outline->entries)
        ARRAY_PUSH(arena, names, entry->name);
    return names;
}

Differences outline_compare(const Outline *outline, const Outline *golden)
{
    Comparison comparison = {.arena = &outline->context->arena};
    const Keys names = names_of(comparison.arena, outline), golden_names = names_of(comparison.arena, golden);
    const Pairing pairing = pair_up(comparison.arena, &names, &golden_names);
    FOR_EACH (entry, outline->entries) {
        const uint32_t partner = pairing.partners[ARRAY_INDEX(outline->entries, entry)];
        comparison.entry = entry;
        if (partner != NOT_FOUND)
            compare_entries(&comparison, outline, entry, golden, &golden->entries.items[partner]);
        else if (!entry->is_optional)
            differ(&comparison, entry->pos, 0, " is not in the golden");
    }
    FOR_EACH (entry, golden->entries) {
        comparison.entry = entry;
        if (!pairing.is_taken[ARRAY_INDEX(golden->entries, entry)] && !entry->is_optional)
            differ(&comparison, 0, entry->pos, " is only in the golden");
    }
    arena_finish(&comparison.scratch);
    return comparison.differences;
}
