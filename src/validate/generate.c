// Makes each event as the current episode asks: a step of the clock, a new row, or a change to an old one.
#include "validate/episode.h"

#include "engine/engine.h"

enum {
    FIRST_FRESH_KEY = 1000,
    // A step of the clock runs every timer that it passes, so all steps together may pass only so many.
    TICKS_PER_EVENT = 10,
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

void generator_forget_echoes(Generator *generator)
{
    FOR_EACH (publisher, generator->publishers)
        for (uint32_t i = 0; i < publisher->pool.width; i++)
            value_store(&publisher->echoes[i]->value, NULL_VALUE);
}

void generator_free(Generator *generator)
{
    generator_forget_echoes(generator);
    FOR_EACH (publisher, generator->publishers)
        table_finish(&publisher->rows);
    g_rand_free(generator->sampler.random);
    arena_finish(&generator->arena);
    g_free(generator);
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
    int64_t step =
        (int64_t)SAMPLER_ONE_OF(sampler, 1000, 250000, G_USEC_PER_SEC, G_USEC_PER_SEC, 7 * G_USEC_PER_SEC);
    int64_t interval = generator->episode.interval;
    if (!interval && hints->intervals.count && sampler_chance(sampler, 0.6))
        interval = SAMPLER_PICK(sampler, hints->intervals);
    if (interval) {
        interval = MIN(interval, 400 * G_TIME_SPAN_DAY);
        step = interval / (int64_t)SAMPLER_ONE_OF(sampler, 1, 1, 1, 1, 1, 1, 2, 5) +
               (int64_t)SAMPLER_ONE_OF(sampler, 0, 0, -1000, -1000, 1000);
    } else if (sampler_chance(sampler, 0.02)) {
        step = (int64_t)SAMPLER_ONE_OF(sampler, G_TIME_SPAN_HOUR, G_TIME_SPAN_DAY);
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
    return (Opcode)SAMPLER_ONE_OF(sampler, OPCODE_INSERT, OPCODE_UPDATE, OPCODE_DELETE, OPCODE_SAFEDELETE);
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
    const double change_chance = publisher_can_change(publisher) ? generator->episode.change_chance : 0;
    const Record *old =
        sampler_chance(&generator->sampler, change_chance) ? choose_row(generator, publisher) : NULL;
    Record *row = old ? record_copy(&publisher->pool, old) : new_row(generator, publisher);
    const Opcode opcode = old ? change(generator, row)
                          : !publisher_can_change(publisher) || element->autogenerate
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
            generator_start_episode(generator);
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
