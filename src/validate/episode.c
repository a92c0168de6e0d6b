// Events come in episodes, each with its own mood, pace and mix of inputs. Settings that are fixed for a
// whole run get in each other's way: deletes keep a window from filling, and a moving clock empties it.
#include "validate/episode.h"

enum {
    LONGEST_EPISODE = 130, // but for bursts and purges
    // An input with more rows is soon emptied. Code that reads through it is slow, and a total hides one row.
    CROWD = 150,
    WIDEST_SCENE = 32, // elements
};

static void choose_mood(Sampler *sampler)
{
    Mood *mood = &sampler->mood;
    mood->domain = (int)SAMPLER_ONE_OF(sampler, 1, 2, 2, 3, 3, 5, 12);
    mood->base = sampler_chance(sampler, 0.6) ? 0 : (int)sampler_below(sampler, 40) * 12;
    mood->null_chance = SAMPLER_ONE_OF(sampler, 0, 0, 0, 0.03, 0.1, 0.3);
    mood->hint_chance = SAMPLER_ONE_OF(sampler, 0.2, 0.5, 0.8, 0.95);
    mood->odd_chance = SAMPLER_ONE_OF(sampler, 0, 0.1, 0.3, 0.7);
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
    if (publisher_can_change(favourite) && favourite->rows.count &&
        (roll > 0.95 || favourite->rows.count > CROWD))
        return (Episode){THEME_PURGE, favourite->rows.count, .change_chance = 1, .delete_chance = 1};
    if (roll < 0.25)
        return (Episode){THEME_FAN, 8 + sampler_below(sampler, 12), .echo_chance = 1,
                         .spread = favourite->echoes[sampler_below(sampler, favourite->pool.width)]};
    if (roll > 0.4)
        return (Episode){THEME_ECHO,
                         6 + sampler_below(sampler, 24),
                         .clock_chance = SAMPLER_ONE_OF(sampler, 0, 0, 0.1, 0.3, 0.7),
                         .change_chance = SAMPLER_ONE_OF(sampler, 0, 0.3, 0.4, 0.5),
                         .delete_chance = SAMPLER_ONE_OF(sampler, 0.2, 0.6, 0.9),
                         .echo_chance = SAMPLER_ONE_OF(sampler, 0.7, 0.9, 0.97)};
    return (Episode){THEME_MIXED,
                     10 + sampler_below(sampler, LONGEST_EPISODE - 10),
                     .clock_chance = SAMPLER_ONE_OF(sampler, 0, 0.02, 0.1, 0.3),
                     .change_chance = SAMPLER_ONE_OF(sampler, 0.1, 0.4, 0.7),
                     .delete_chance = SAMPLER_ONE_OF(sampler, 0, 0.15, 0.4),
                     .copy_chance = SAMPLER_ONE_OF(sampler, 0, 0.3, 0.6),
                     .echo_chance = SAMPLER_ONE_OF(sampler, 0, 0, 0.3),
                     .bad_chance = SAMPLER_ONE_OF(sampler, 0, 0.05)};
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
            cast_has(&cast, publisher->element) ? SAMPLER_ONE_OF(sampler, 1, 2) : 0;
    return episode->total_weight > 0;
}

static void weigh_inputs(Generator *generator, const Publisher *favourite)
{
    const Sampler *sampler = &generator->sampler;
    Episode *episode = &generator->episode;
    const bool is_shared = episode->theme == THEME_MIXED || episode->theme == THEME_ECHO;
    FOR_EACH (publisher, generator->publishers) {
        episode->total_weight += publisher == favourite ? 2
                                 : is_shared            ? SAMPLER_ONE_OF(sampler, 0.3, 1, 1, 3)
                                                        : 0;
        publisher->weight = episode->total_weight;
    }
}

void generator_start_episode(Generator *generator)
{
    Sampler *sampler = &generator->sampler;
    const Publisher *favourite = &SAMPLER_PICK(sampler, generator->publishers);
    generator->episode = plan_episode(generator, favourite);
    choose_mood(sampler);
    if (sampler_chance(sampler, 0.7))
        generator_forget_echoes(generator);
    if (generator->episode.theme != THEME_ECHO || !sampler->hints->scenes.count || !stage_scene(generator))
        weigh_inputs(generator, favourite);
}
