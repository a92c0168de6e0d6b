#include "validate/sample.h"

#include "engine/engine.h"
#include "interp/dict.h"

#include <inttypes.h>
#include <math.h>

static Value text_value(const Type *type, const char *text)
{
    return string_new(type->kind, text, strlen(text));
}

// `step` is in the type's smallest unit. What doesn't fit gives a small number instead.
static Value number_value(const Type *type, double number, int64_t whole, int step)
{
    if (type->kind == TYPE_FLOAT)
        return value_of_float(number + step * (fabs(number) >= 1 || number == 0 ? 0.25 : fabs(number) / 8));
    if (type->kind != TYPE_MONEY && type->kind != TYPE_DECIMAL)
        return value_of(type->kind, type->kind == TYPE_BOOLEAN ? (whole + step) & 1
                                                               : (int64_t)((uint64_t)whole + (uint64_t)step));
    Exact exact = {0};
    exact_from_float(number, type->scale, &exact);
    exact = (Exact){(exact.units + step) % power_of_ten(type->kind == TYPE_MONEY ? 18 : type->precision),
                    type->scale};
    return type->kind == TYPE_DECIMAL
               ? decimal_new(exact)
               : (Value){.integer = (int64_t)exact.units, .kind = TYPE_MONEY, .scale = type->scale};
}

static Value instant_value(const Type *type, int64_t microseconds)
{
    if (type->kind == TYPE_TIME)
        return value_of(TYPE_TIME, llabs(microseconds) % G_TIME_SPAN_DAY);
    return value_of(type->kind, microseconds / (type->kind == TYPE_DATE        ? G_USEC_PER_SEC
                                                : type->kind == TYPE_TIMESTAMP ? 1000
                                                                               : 1));
}

static bool is_text(const Type *type)
{
    return type->kind == TYPE_STRING || type->kind == TYPE_BINARY;
}

static bool is_time(const Type *type)
{
    return type_is_instant(type) || type->kind == TYPE_TIME;
}

// One entry, or for `object` one with a string key and a whole value.
static Value container_value(const Type *type, int64_t number)
{
    const Type *value_type =
        type->value && type->value->kind != TYPE_OBJECT ? type->value : type_basic(TYPE_LONG);
    const Value value = plain_value(value_type, number),
                container = type->kind == TYPE_LIST ? list_new(TYPE_LIST) : dict_new(TYPE_MAP);
    const Value key = plain_value(
        type->key && type->key->kind != TYPE_OBJECT ? type->key : type_basic(TYPE_STRING), number % 3);
    if (type->kind == TYPE_LIST)
        list_append(container.list, value);
    else
        value_store(dict_place(container.dict, key), value);
    value_release(key);
    value_release(value);
    return container;
}

Value plain_value(const Type *type, int64_t number)
{
    if (is_text(type)) {
        char text[24];
        g_snprintf(text, sizeof text, number >= 26 ? "%c%" PRId64 : "%c", (int)('A' + (number + 25) % 26),
                   number / 26);
        return text_value(type, text);
    }
    if (is_time(type))
        return instant_value(type, ENGINE_EPOCH + number * G_USEC_PER_SEC);
    return type_is_map_like(type) ? container_value(type, number)
                                  : number_value(type, (double)number, number, 0);
}

static int sample_step(const Sampler *sampler)
{
    return sampler_chance(sampler, 0.5) ? 0 : sampler_chance(sampler, 0.5) ? 1 : -1;
}

// Mostly as it is; else with LIKE's wildcards filled in, or just beside it in order.
static Value near_string(const Sampler *sampler, const Type *type, const char *constant)
{
    if (sampler_chance(sampler, strpbrk(constant, "%_") ? 0.3 : 0.9))
        return text_value(type, constant);
    g_autofree char *text =
        g_strdelimit(g_strconcat(constant, sampler_chance(sampler, 0.5) ? "x" : "", NULL), "%_", 'y');
    return text_value(type, text);
}

// Null if there is no constant that suits the type and the mood.
static Value near_constant(const Sampler *sampler, const Type *type, const Constants *constants)
{
    if (is_text(type))
        return constants->strings.count
                   ? near_string(sampler, type, SAMPLER_PICK(sampler, constants->strings))
                   : NULL_VALUE;
    if (!type_is_number(type) || !constants->numbers.count)
        return NULL_VALUE;
    const uint32_t index = sampler_below(sampler, constants->numbers.count);
    if (sampler->mood.is_tame && constants->numbers.items[index] <= 0)
        return NULL_VALUE;
    return number_value(type, constants->numbers.items[index], constants->wholes.items[index],
                        sample_step(sampler));
}

// Zero, negative, fractional and large numbers; empty, padded, long and foreign strings.
static Value odd_value(const Sampler *sampler, const Type *type)
{
    static const char *const texts[] = {"",
                                        " ",
                                        "a",
                                        " padded ",
                                        "Mixed Case, \"quoted\"",
                                        "12",
                                        "-3.5",
                                        "abcdefghijklmnopqrstuvwxyz",
                                        "Z\xC3\xBCrich"};
    static const int sizes[] = {1, 10, 100, 1000, 20000, 10000000};
    if (is_text(type))
        return text_value(type, texts[sampler_below(sampler, G_N_ELEMENTS(texts))]);
    if (!type_is_number(type))
        return NULL_VALUE;
    if (sampler_chance(sampler, 0.3))
        return plain_value(type, (int64_t)sampler_below(sampler, 13) - 8);
    const uint32_t cents =
        sampler_below(sampler, (uint32_t)sizes[sampler_below(sampler, G_N_ELEMENTS(sizes))] * 100);
    // A third have all the digits that their type can hold, which any rounding changes.
    const double size = cents / (cents % 3 || type_is_whole(type) ? 100.0 : 100.07);
    const double number = sampler_chance(sampler, 0.15) ? 0 : sampler_chance(sampler, 0.3) ? -size : size;
    return number_value(type, number, (int64_t)number, 0);
}

// Around the clock: at it, an interval or some constant number of seconds away, or days away.
static Value near_now(const Sampler *sampler, const Type *type)
{
    const Hints *hints = sampler->hints;
    int64_t distance = 0;
    if (hints->intervals.count && sampler_chance(sampler, 0.25))
        distance = MIN(SAMPLER_PICK(sampler, hints->intervals), 1000 * G_TIME_SPAN_DAY);
    else if (hints->all.wholes.count && sampler_chance(sampler, 0.3))
        distance = SAMPLER_PICK(sampler, hints->all.wholes) % 10000000 *
                   (sampler_chance(sampler, 0.5) ? G_USEC_PER_SEC : 1000);
    else if (sampler_chance(sampler, 0.5))
        distance = sampler_below(sampler, 60) *
                   (sampler_chance(sampler, 0.7) ? G_USEC_PER_SEC : G_TIME_SPAN_HOUR * 7);
    return instant_value(type, sampler->now + (sampler_chance(sampler, 0.7) ? -distance : distance));
}

// A constant between 0 and 1 is likely a share of something, or a tolerance around it.
Value sample_beside(const Sampler *sampler, const Type *type, Value value)
{
    const Constants *all = &sampler->hints->all;
    double share = 0;
    for (uint32_t i = 0, found = 0; i < all->numbers.count; i++)
        if (all->numbers.items[i] > 0 && all->numbers.items[i] < 1 && !sampler_below(sampler, ++found))
            share = all->numbers.items[i];
    if (share == 0 || type->kind != TYPE_FLOAT)
        return value_retain(value);
    share *= 1 + sample_step(sampler) / 64.0;
    const double factors[] = {share, 1 / share, 1 + share, 1 - share};
    const double number = value.real * factors[sampler_below(sampler, G_N_ELEMENTS(factors))];
    return value_of_float(fabs(number) < 1e9 ? number : value.real);
}

Value sample_value(const Sampler *sampler, const Column *column)
{
    const Mood *mood = &sampler->mood;
    const Type *type = column->type;
    if (!column->is_key && sampler_chance(sampler, mood->null_chance))
        return NULL_VALUE;
    if (is_time(type) && (!column->is_key || sampler_chance(sampler, 0.5)))
        return near_now(sampler, type);
    Value value = NULL_VALUE;
    const bool is_tame = mood->is_tame && type_is_number(type);
    if (sampler_chance(sampler, mood->hint_chance / (is_tame ? 2 : 1)))
        value = near_constant(sampler, type, hints_for(sampler->hints, column->name));
    if (value_is_null(value) &&
        sampler_chance(sampler, column->is_key ? mood->odd_chance / 8 : mood->odd_chance))
        value = sampler_chance(sampler, 0.4) ? near_constant(sampler, type, &sampler->hints->all)
                                             : odd_value(sampler, type);
    return value_is_null(value)
               ? plain_value(type, (is_tame ? 0 : mood->base) + 1 +
                                       (int64_t)sampler_below(sampler, (uint32_t)mood->domain))
               : value;
}

void bound_number(Value *value, const Type *type)
{
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_LONG && type->kind != TYPE_FLOAT)
        return;
    if (value_is_null(*value))
        *value = plain_value(type, 1);
    if (type->kind != TYPE_FLOAT && (value->integer < 1 || value->integer > LARGEST_BOUNDED))
        value->integer = 1 + (int64_t)((uint64_t)value->integer % LARGEST_BOUNDED);
    else if (type->kind == TYPE_FLOAT && !(value->real >= 1 && value->real <= LARGEST_BOUNDED))
        value->real = 1 + (isfinite(value->real) ? fmod(fabs(value->real), LARGEST_BOUNDED - 1) : 0);
}
