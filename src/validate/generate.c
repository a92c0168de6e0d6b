// Events come in episodes, each with its own mood, pace and mix of inputs. Settings that are fixed for a
// whole run get in each other's way: deletes keep a window from filling, and a moving clock empties it.
#include "validate/generate.h"

#include "engine/engine.h"
#include "interp/table.h"
#include "validate/sample.h"

enum {
    RECENT_ROWS = 8,
    FIRST_FRESH_KEY = 1000,
    // A step of the clock runs every timer that it passes, so all steps together may pass only so many.
    TICKS_PER_EVENT = 10,
};

// An input, and the rows that it is thought to hold.
typedef struct Publisher {
    const Element *element;
    RecordPool pool;
    Table rows;
    EntryId recent[RECENT_ROWS];
    double weight;
    int64_t next_generated;
} Publisher;

typedef enum Theme { THEME_MIXED, THEME_BURST, THEME_PURGE } Theme;

typedef struct Episode {
    Theme theme;
    uint32_t left;
    double clock_chance, change_chance, delete_chance, copy_chance, bad_chance, total_weight;
} Episode;

struct Generator {
    Arena arena;
    Sampler sampler;
    ARRAY(Publisher) publishers;
    Episode episode;
    uint64_t planned_count;
    int64_t ticks_left, last_fresh_key;
    bool has_started;
};

Generator *generator_new(const EventInputs *inputs, const Hints *hints, uint64_t seed, uint64_t planned_count)
{
    Generator *generator = g_new0(Generator, 1);
    const guint32 seeds[] = {(guint32)seed, (guint32)(seed >> 32)};
    generator->sampler =
        (Sampler){g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds)), hints, .now = ENGINE_EPOCH};
    generator->planned_count = planned_count;
    generator->last_fresh_key = FIRST_FRESH_KEY;
    generator->ticks_left = (int64_t)planned_count * TICKS_PER_EVENT;
    FOR_EACH (input, *inputs)
        ARRAY_PUSH(&generator->arena, generator->publishers,
                   (Publisher){input->element,
                               {&generator->arena, input->schema, input->schema->columns.count},
                               {.key = input->schema->key}});
    return generator;
}

void generator_free(Generator *generator)
{
    FOR_EACH (publisher, generator->publishers)
        table_finish(&publisher->rows);
    g_rand_free(generator->sampler.random);
    arena_finish(&generator->arena);
    g_free(generator);
}

#define ONE_OF(sampler, ...)                                                                                 \
    ((const double[]){                                                                                       \
        __VA_ARGS__}[sampler_below(sampler, sizeof(const double[]){__VA_ARGS__} / sizeof(double))])

static void choose_mood(Sampler *sampler)
{
    Mood *mood = &sampler->mood;
    mood->domain = (int)ONE_OF(sampler, 1, 2, 2, 3, 3, 5, 12);
    mood->base = sampler_chance(sampler, 0.6) ? 0 : (int)sampler_below(sampler, 40) * 12;
    mood->null_chance = ONE_OF(sampler, 0, 0, 0, 0.03, 0.1, 0.3);
    mood->hint_chance = ONE_OF(sampler, 0.2, 0.5, 0.8, 0.95);
    mood->odd_chance = ONE_OF(sampler, 0, 0.1, 0.3, 0.7);
}

// A burst is long enough to pass one of the counts that retention or a cache keeps.
static void start_episode(Generator *generator)
{
    Sampler *sampler = &generator->sampler;
    const Hints *hints = sampler->hints;
    const double roll = g_rand_double(sampler->random);
    const int64_t burst = (hints->counts.count ? SAMPLER_PICK(sampler, hints->counts) : 10) + 10;
    Episode episode = {.theme = roll < 0.12 && (uint64_t)burst <= generator->planned_count / 4 ? THEME_BURST
                                : roll > 0.93                                                  ? THEME_PURGE
                                                                                               : THEME_MIXED};
    episode.left = episode.theme == THEME_BURST ? (uint32_t)burst : 10 + sampler_below(sampler, 120);
    episode.clock_chance = episode.theme == THEME_BURST ? 0 : ONE_OF(sampler, 0, 0.02, 0.1, 0.3);
    episode.change_chance = ONE_OF(sampler, 0.1, 0.4, 0.7);
    episode.delete_chance = episode.theme == THEME_PURGE ? 1 : ONE_OF(sampler, 0, 0.15, 0.4);
    episode.copy_chance = episode.theme == THEME_BURST ? 1 : ONE_OF(sampler, 0, 0.3, 0.6);
    episode.bad_chance = ONE_OF(sampler, 0, 0.05);
    choose_mood(sampler);
    const uint32_t favourite = sampler_below(sampler, generator->publishers.count);
    FOR_EACH (publisher, generator->publishers) {
        const bool is_favourite = ARRAY_INDEX(generator->publishers, publisher) == favourite;
        publisher->weight = is_favourite                   ? 3
                            : episode.theme == THEME_BURST ? 0
                                                           : ONE_OF(sampler, 0.2, 1, 1, 3);
        publisher->weight = episode.total_weight += publisher->weight;
    }
    generator->episode = episode;
}

static Publisher *choose_publisher(const Generator *generator)
{
    const double roll = g_rand_double(generator->sampler.random) * generator->episode.total_weight;
    uint32_t low = 0;
    for (uint32_t high = generator->publishers.count - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (generator->publishers.items[middle].weight > roll)
            high = middle;
        else
            low = middle + 1;
    }
    return &generator->publishers.items[low];
}

// To an interval, a moment short of it, a moment past it, or a part of it; or by a little.
static void step_clock(Generator *generator, Script *script)
{
    Sampler *sampler = &generator->sampler;
    const Hints *hints = sampler->hints;
    int64_t step = (int64_t)ONE_OF(sampler, 1000, 250000, G_USEC_PER_SEC, G_USEC_PER_SEC, 7 * G_USEC_PER_SEC);
    if (hints->intervals.count && sampler_chance(sampler, 0.6)) {
        const int64_t interval = MIN(SAMPLER_PICK(sampler, hints->intervals), 400 * G_TIME_SPAN_DAY);
        step =
            interval / (int64_t)ONE_OF(sampler, 1, 1, 1, 2, 5) + (int64_t)ONE_OF(sampler, 0, 0, -1000, 1000);
    } else if (sampler_chance(sampler, 0.02)) {
        step = (int64_t)ONE_OF(sampler, G_TIME_SPAN_HOUR, G_TIME_SPAN_DAY);
    }
    if (hints->shortest_timer) {
        step = step / hints->shortest_timer > generator->ticks_left / 2 ? hints->shortest_timer : step;
        generator->ticks_left -= step / hints->shortest_timer;
    }
    sampler->now += MAX(step, 1);
    script_add(script, &(InputEvent){.input = CLOCK_ONLY, .has_time = true, .time = sampler->now});
}

// Null if there is none.
static const Record *choose_row(const Generator *generator, const Publisher *publisher)
{
    const Sampler *sampler = &generator->sampler;
    const Table *rows = &publisher->rows;
    if (!rows->count)
        return NULL;
    const bool is_recent = sampler_chance(sampler, generator->episode.theme == THEME_BURST ? 1 : 0.7);
    const EntryId id = is_recent ? publisher->recent[sampler_below(sampler, RECENT_ROWS)]
                                 : 1 + sampler_below(sampler, rows->used);
    return table_row(rows, table_row(rows, id) ? id : rows->entries[0].previous);
}

static void replace_field(Record *row, uint32_t index, Value owned)
{
    value_release(row->fields[index]);
    row->fields[index] = owned;
}

// Each column but the keys, with the given chance.
static void vary(const Generator *generator, Record *row, double chance)
{
    const Columns columns = row->pool->schema->columns;
    for (uint32_t i = 0; i < columns.count; i++)
        if (!columns.items[i].is_key && sampler_chance(&generator->sampler, chance))
            replace_field(row, i, sample_value(&generator->sampler, &columns.items[i]));
}

// A row like an earlier one, under a key never seen, fills the same groups, buckets and patterns.
static Record *new_row(Generator *generator, Publisher *publisher)
{
    const Schema *schema = publisher->pool.schema;
    const Record *model = sampler_chance(&generator->sampler, generator->episode.copy_chance)
                              ? choose_row(generator, publisher)
                              : NULL;
    Record *row = model ? record_copy(&publisher->pool, model) : record_new(&publisher->pool);
    vary(generator, row, model ? 1.0 / schema->columns.count : 1);
    FOR_EACH (index, schema->key)
        if (!model)
            replace_field(row, *index, sample_value(&generator->sampler, &schema->columns.items[*index]));
    const bool is_taken = table_find(&publisher->rows, table_key(&publisher->rows, row->fields));
    if (schema->key.count && is_taken &&
        (generator->episode.theme == THEME_BURST || sampler_chance(&generator->sampler, 0.6))) {
        const uint32_t index = SAMPLER_PICK(&generator->sampler, schema->key);
        replace_field(row, index,
                      plain_value(schema->columns.items[index].type, ++generator->last_fresh_key));
    }
    return row;
}

static void remember(const Generator *generator, Publisher *publisher, Opcode opcode, Record *row)
{
    Table *rows = &publisher->rows;
    const Key key = table_key(rows, row->fields);
    const EntryId old = table_find(rows, key);
    if (table_key_has_null(rows, row->fields) ||
        (old ? opcode == OPCODE_INSERT && rows->key.count : opcode == OPCODE_UPDATE))
        return;
    if (old)
        table_remove(rows, old);
    if (opcode != OPCODE_DELETE && opcode != OPCODE_SAFEDELETE)
        publisher->recent[sampler_below(&generator->sampler, RECENT_ROWS)] =
            table_add(rows, key, record_retain(row));
}

static Opcode spoil(const Generator *generator, const Publisher *publisher, Record *row)
{
    const Sampler *sampler = &generator->sampler;
    if (publisher->rows.key.count && sampler_chance(sampler, 0.25))
        replace_field(row, SAMPLER_PICK(sampler, publisher->rows.key), NULL_VALUE);
    return (Opcode)ONE_OF(sampler, OPCODE_INSERT, OPCODE_UPDATE, OPCODE_DELETE, OPCODE_SAFEDELETE);
}

// An update, an upsert or a delete of a row that is there.
static Opcode change(const Generator *generator, Record *row)
{
    const Sampler *sampler = &generator->sampler;
    if (sampler_chance(sampler, generator->episode.delete_chance))
        return sampler_chance(sampler, 0.8) ? OPCODE_DELETE : OPCODE_SAFEDELETE;
    vary(generator, row, sampler_chance(sampler, 0.7) ? 1.5 / row->pool->width : 1);
    return sampler_chance(sampler, 0.7) ? OPCODE_UPDATE : OPCODE_UPSERT;
}

static Opcode opcode_for_new(const Generator *generator, const Publisher *publisher, Record *row)
{
    const Sampler *sampler = &generator->sampler;
    if (sampler_chance(sampler, generator->episode.bad_chance))
        return spoil(generator, publisher, row);
    const bool is_there = table_find(&publisher->rows, table_key(&publisher->rows, row->fields));
    return is_there || sampler_chance(sampler, 0.15) ? OPCODE_UPSERT : OPCODE_INSERT;
}

static void publish(Generator *generator, Script *script)
{
    const Episode *episode = &generator->episode;
    Publisher *publisher = choose_publisher(generator);
    const Element *element = publisher->element;
    const bool takes_only_inserts = element->is_insert_only || element->shape == SHAPE_STREAM;
    const double change_chance = takes_only_inserts || episode->theme == THEME_BURST ? 0
                                 : episode->theme == THEME_PURGE                     ? 1
                                                                                     : episode->change_chance;
    const Record *old =
        sampler_chance(&generator->sampler, change_chance) ? choose_row(generator, publisher) : NULL;
    Record *row = old ? record_copy(&publisher->pool, old) : new_row(generator, publisher);
    const Opcode opcode = old ? change(generator, row)
                          : takes_only_inserts || element->autogenerate
                              ? OPCODE_INSERT
                              : opcode_for_new(generator, publisher, row);
    if (element->autogenerate && opcode == OPCODE_INSERT) {
        FOR_EACH (column, element->autogenerate->columns)
            replace_field(row, column->index, value_of(TYPE_LONG, publisher->next_generated));
        publisher->next_generated++;
    }
    script_add(script, &(InputEvent){.input = ARRAY_INDEX(generator->publishers, publisher),
                                     .opcode = opcode,
                                     .values = row->fields});
    remember(generator, publisher, opcode, row);
    record_release(row);
}

void generator_fill(Generator *generator, Script *script, uint32_t count)
{
    for (uint32_t i = 0; i < count && generator->publishers.count; i++) {
        if (!generator->episode.left)
            start_episode(generator);
        generator->episode.left--;
        // The clock starts at the epoch with the first event, so a script that lacks its steps starts there
        // too.
        if (generator->has_started && sampler_chance(&generator->sampler, generator->episode.clock_chance))
            step_clock(generator, script);
        else
            publish(generator, script);
        generator->has_started = true;
    }
}
