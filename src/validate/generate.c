// Events come in episodes, each with its own mood, pace and mix of inputs. Settings that are fixed for a
// whole run get in each other's way: deletes keep a window from filling, and a moving clock empties it.
#include "validate/generate.h"

#include "engine/engine.h"
#include "interp/table.h"
#include "validate/sample.h"

enum {
    RECENT_ROWS = 8,
    LONGEST_EPISODE = 130, // but for bursts and purges
    // An input with more rows is soon emptied. Code that reads through it is slow, and a total hides one row.
    CROWD = 150,
    WIDEST_SCENE = 32, // elements
    FIRST_FRESH_KEY = 1000,
    // A step of the clock runs every timer that it passes, so all steps together may pass only so many.
    TICKS_PER_EVENT = 10,
};

// The latest value in any column of one family and type.
typedef struct Echo {
    const Type *type;
    Value value;
} Echo;

// An input, and the rows that it is thought to hold.
typedef struct Publisher {
    const Element *element;
    RecordPool pool;
    Table rows;
    Echo **echoes; // one for each column
    EntryId recent[RECENT_ROWS];
    double weight;
    int64_t next_generated;
} Publisher;

typedef enum Theme {
    THEME_MIXED,
    THEME_ECHO,  // rows that nearly repeat each other, on the inputs of one scene, with its interval between
                 // them
    THEME_BURST, // one input fills, and the clock stands still
    THEME_FAN,   // rows of one input that differ in their key and in one more column
    THEME_PURGE, // one input is emptied
} Theme;

typedef struct Episode {
    Theme theme;
    uint32_t left;
    double clock_chance, change_chance, delete_chance, copy_chance, echo_chance, bad_chance, total_weight;
    const Echo *spread; // the family whose values all differ, so that one group gets deep; or null
    int64_t interval;   // that the clock steps by, or 0 for any
} Episode;

struct Generator {
    Arena arena;
    Sampler sampler;
    ARRAY(Publisher) publishers;
    Episode episode;
    uint32_t burst_count;
    int64_t long_bursts_left; // in events
    int64_t ticks_left, last_fresh_key;
    bool has_just_published;
};

static Echo **echoes_for(Generator *generator, NameMap *by_family, Columns columns)
{
    Echo **echoes = NEW_MANY(&generator->arena, Echo *, columns.count);
    for (uint32_t i = 0; i < columns.count; i++) {
        const Name *family = hints_family_name(generator->sampler.hints, columns.items[i].name);
        echoes[i] = name_map_get(by_family, family);
        if (!echoes[i] || !type_equal(echoes[i]->type, columns.items[i].type)) {
            echoes[i] = NEW(&generator->arena, Echo);
            echoes[i]->type = columns.items[i].type;
            name_map_set(&generator->arena, by_family, family, echoes[i]);
        }
    }
    return echoes;
}

Generator *generator_new(const EventInputs *inputs, const Hints *hints, uint64_t seed, uint64_t planned_count)
{
    Generator *generator = g_new0(Generator, 1);
    const guint32 seeds[] = {(guint32)seed, (guint32)(seed >> 32)};
    generator->sampler =
        (Sampler){g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds)), hints, .now = ENGINE_EPOCH};
    generator->long_bursts_left = (int64_t)planned_count / 4;
    generator->last_fresh_key = FIRST_FRESH_KEY;
    generator->ticks_left = (int64_t)planned_count * TICKS_PER_EVENT;
    NameMap echoes = {0};
    FOR_EACH (input, *inputs)
        ARRAY_PUSH(&generator->arena, generator->publishers,
                   (Publisher){input->element,
                               {&generator->arena, input->schema, input->schema->columns.count},
                               {.key = input->schema->key},
                               echoes_for(generator, &echoes, input->schema->columns)});
    return generator;
}

static void forget_echoes(Generator *generator)
{
    FOR_EACH (publisher, generator->publishers)
        for (uint32_t i = 0; i < publisher->pool.width; i++)
            value_store(&publisher->echoes[i]->value, NULL_VALUE);
}

void generator_free(Generator *generator)
{
    forget_echoes(generator);
    FOR_EACH (publisher, generator->publishers)
        table_finish(&publisher->rows);
    g_rand_free(generator->sampler.random);
    arena_finish(&generator->arena);
    g_free(generator);
}

#define ONE_OF(sampler, ...)                                                                                 \
    ((const double[]){                                                                                       \
        __VA_ARGS__}[sampler_below(sampler, sizeof(const double[]){__VA_ARGS__} / sizeof(double))])

static bool can_change(const Publisher *publisher)
{
    return !publisher->element->is_insert_only && publisher->element->shape != SHAPE_STREAM;
}

static void choose_mood(Sampler *sampler)
{
    Mood *mood = &sampler->mood;
    mood->domain = (int)ONE_OF(sampler, 1, 2, 2, 3, 3, 5, 12);
    mood->base = sampler_chance(sampler, 0.6) ? 0 : (int)sampler_below(sampler, 40) * 12;
    mood->null_chance = ONE_OF(sampler, 0, 0, 0, 0.03, 0.1, 0.3);
    mood->hint_chance = ONE_OF(sampler, 0.2, 0.5, 0.8, 0.95);
    mood->odd_chance = ONE_OF(sampler, 0, 0.1, 0.3, 0.7);
    mood->is_tame = sampler_chance(sampler, 0.4);
    if (mood->is_tame)
        *mood = (Mood){MAX(mood->domain, 2), (int)sampler_below(sampler, 400) * 12, .hint_chance = 0.9,
                       .is_tame = true};
}

// Long enough to pass a count that retention or a cache keeps, each in its turn. 0 if that takes too long.
static uint32_t plan_burst(Generator *generator)
{
    const Amounts counts = generator->sampler.hints->counts;
    const int64_t length = (counts.count ? counts.items[generator->burst_count++ % counts.count] : 10) + 10;
    if (length > LONGEST_EPISODE) {
        if (length > generator->long_bursts_left)
            return 0;
        generator->long_bursts_left -= length;
    }
    return (uint32_t)length;
}

static Episode plan_episode(Generator *generator, const Publisher *favourite)
{
    const Sampler *sampler = &generator->sampler;
    const double roll = g_rand_double(sampler->random);
    const uint32_t burst = roll < 0.12 ? plan_burst(generator) : 0;
    if (burst)
        return (Episode){THEME_BURST, burst, .copy_chance = 1};
    if (can_change(favourite) && favourite->rows.count && (roll > 0.95 || favourite->rows.count > CROWD))
        return (Episode){THEME_PURGE, favourite->rows.count, .change_chance = 1, .delete_chance = 1};
    if (roll < 0.25)
        return (Episode){THEME_FAN, 8 + sampler_below(sampler, 12), .echo_chance = 1,
                         .spread = favourite->echoes[sampler_below(sampler, favourite->pool.width)]};
    if (roll > 0.4)
        return (Episode){THEME_ECHO,
                         6 + sampler_below(sampler, 24),
                         .clock_chance = ONE_OF(sampler, 0, 0, 0.1, 0.3, 0.7),
                         .change_chance = ONE_OF(sampler, 0, 0.3, 0.4, 0.5),
                         .delete_chance = ONE_OF(sampler, 0.2, 0.6, 0.9),
                         .echo_chance = ONE_OF(sampler, 0.7, 0.9, 0.97)};
    return (Episode){THEME_MIXED,
                     10 + sampler_below(sampler, LONGEST_EPISODE - 10),
                     .clock_chance = ONE_OF(sampler, 0, 0.02, 0.1, 0.3),
                     .change_chance = ONE_OF(sampler, 0.1, 0.4, 0.7),
                     .delete_chance = ONE_OF(sampler, 0, 0.15, 0.4),
                     .copy_chance = ONE_OF(sampler, 0, 0.3, 0.6),
                     .echo_chance = ONE_OF(sampler, 0, 0, 0.3),
                     .bad_chance = ONE_OF(sampler, 0, 0.05)};
}

// A scene's element, and the nearest of those that feed it.
typedef struct Cast {
    const Element *elements[WIDEST_SCENE];
    uint32_t count;
} Cast;

static bool cast_has(const Cast *cast, const Element *element)
{
    for (uint32_t i = 0; i < cast->count; i++)
        if (cast->elements[i]->base.name == element->base.name)
            return true;
    return false;
}

static Cast cast_of(const Scene *scene)
{
    Cast cast = {{scene->element}, 1};
    const Sources *sources;
    for (uint32_t i = 0; i < cast.count; i++)
        for (uint32_t list = 0; (sources = element_sources(cast.elements[i], list)); list++)
            FOR_EACH (source, *sources)
                if (source->element && cast.count < WIDEST_SCENE && !cast_has(&cast, source->element))
                    cast.elements[cast.count++] = source->element;
    return cast;
}

// Gives the episode to the inputs and an interval of one scene. False if none of its inputs is found.
static bool stage_scene(Generator *generator)
{
    const Sampler *sampler = &generator->sampler;
    Episode *episode = &generator->episode;
    const Scene *scene = &SAMPLER_PICK(sampler, sampler->hints->scenes);
    const Cast cast = cast_of(scene);
    if (scene->intervals.count)
        episode->interval = SAMPLER_PICK(sampler, scene->intervals);
    FOR_EACH (publisher, generator->publishers)
        publisher->weight = episode->total_weight +=
            cast_has(&cast, publisher->element) ? ONE_OF(sampler, 1, 2) : 0;
    return episode->total_weight > 0;
}

static void weigh_inputs(Generator *generator, const Publisher *favourite)
{
    const Sampler *sampler = &generator->sampler;
    Episode *episode = &generator->episode;
    const bool is_shared = episode->theme == THEME_MIXED || episode->theme == THEME_ECHO;
    FOR_EACH (publisher, generator->publishers) {
        episode->total_weight += publisher == favourite ? 2 : is_shared ? ONE_OF(sampler, 0.3, 1, 1, 3) : 0;
        publisher->weight = episode->total_weight;
    }
}

static void start_episode(Generator *generator)
{
    Sampler *sampler = &generator->sampler;
    const Publisher *favourite = &SAMPLER_PICK(sampler, generator->publishers);
    generator->episode = plan_episode(generator, favourite);
    choose_mood(sampler);
    if (sampler_chance(sampler, 0.7))
        forget_echoes(generator);
    if (generator->episode.theme != THEME_ECHO || !sampler->hints->scenes.count || !stage_scene(generator))
        weigh_inputs(generator, favourite);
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
    int64_t interval = generator->episode.interval;
    if (!interval && hints->intervals.count && sampler_chance(sampler, 0.6))
        interval = SAMPLER_PICK(sampler, hints->intervals);
    if (interval) {
        interval = MIN(interval, 400 * G_TIME_SPAN_DAY);
        step = interval / (int64_t)ONE_OF(sampler, 1, 1, 1, 1, 1, 1, 2, 5) +
               (int64_t)ONE_OF(sampler, 0, 0, -1000, -1000, 1000);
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
    if (generator->episode.theme == THEME_ECHO && sampler_chance(sampler, 0.6))
        return table_row(rows, rows->entries[0].previous);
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

// A column that is compared with several strings tells kinds of row apart, as a side does, so it echoes less.
static Value draw(const Generator *generator, const Publisher *publisher, uint32_t index)
{
    const Sampler *sampler = &generator->sampler;
    const Column *column = &publisher->pool.schema->columns.items[index];
    const Episode *episode = &generator->episode;
    const Echo *echo = publisher->echoes[index];
    if (echo == episode->spread)
        return plain_value(column->type, 1 + sampler_below(sampler, 100));
    const bool is_kind =
        episode->theme == THEME_ECHO && hints_for(sampler->hints, column->name)->strings.count > 1;
    if (value_is_null(echo->value) || !sampler_chance(sampler, episode->echo_chance / (is_kind ? 2 : 1)))
        return sample_value(sampler, column);
    return !episode->spread && sampler_chance(sampler, 0.2)
               ? sample_beside(sampler, column->type, echo->value)
               : value_retain(echo->value);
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
    if (model)
        vary(generator, row, 1.0 / schema->columns.count);
    for (uint32_t i = 0; !model && i < schema->columns.count; i++)
        replace_field(row, i, draw(generator, publisher, i));
    const bool is_taken = table_find(&publisher->rows, table_key(&publisher->rows, row->fields));
    if (schema->key.count && is_taken &&
        (generator->episode.theme == THEME_BURST || generator->episode.theme == THEME_FAN ||
         sampler_chance(&generator->sampler, 0.6))) {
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
    Publisher *publisher = choose_publisher(generator);
    const Element *element = publisher->element;
    const double change_chance = can_change(publisher) ? generator->episode.change_chance : 0;
    const Record *old =
        sampler_chance(&generator->sampler, change_chance) ? choose_row(generator, publisher) : NULL;
    Record *row = old ? record_copy(&publisher->pool, old) : new_row(generator, publisher);
    const Opcode opcode = old ? change(generator, row)
                          : !can_change(publisher) || element->autogenerate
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
    for (uint32_t i = 0; i < publisher->pool.width; i++)
        value_store(&publisher->echoes[i]->value, row->fields[i]);
    record_release(row);
}

void generator_fill(Generator *generator, Script *script, uint32_t count)
{
    for (uint32_t i = 0; i < count && generator->publishers.count; i++) {
        if (!generator->episode.left)
            start_episode(generator);
        generator->episode.left--;
        // Two steps in a row would overshoot the interval that the first was aimed at. Nor is a step first:
        // the clock starts at the epoch with the first event, as it does in a script that lacks its steps.
        const bool steps = generator->has_just_published &&
                           sampler_chance(&generator->sampler, generator->episode.clock_chance);
        if (steps)
            step_clock(generator, script);
        else
            publish(generator, script);
        generator->has_just_published = !steps;
    }
}
