// The aggregate functions that depend on the order of a group's rows, or need them all.
#include "interp/accumulator.h"

#include "interp/total.h"

static Value nth(const Aggregate *aggregate, const Member *head, Machine *machine)
{
    Value index = evaluate(aggregate->parameter, machine);
    if (value_is_null(index) || index.integer < 0)
        return NULL_VALUE;
    const Member *member = head->next;
    for (; member != head && index.integer > 0; index.integer--)
        member = member->next;
    return member == head ? NULL_VALUE : member->values[aggregate->offset];
}

static Value recent(const Aggregate *aggregate, const Member *head)
{
    for (const Member *member = head->previous; member != head; member = member->previous)
        if (!value_is_null(member->values[aggregate->offset]))
            return member->values[aggregate->offset];
    return NULL_VALUE;
}

static double float_of(Value value)
{
    return value.kind == TYPE_FLOAT ? value.real : exact_to_float(exact_of(value));
}

// Adds a number some times over. A product that does not fit makes the total a fault.
static void add_weighted(Total *total, Value value, int64_t weight)
{
    total->count++;
    if (value.kind == TYPE_FLOAT) {
        float_sum_add_product(&total->sum, value.real, (double)weight, 1);
        return;
    }
    Exact exact = exact_of(value);
    total->scale = exact.scale;
    total->wraps |= __builtin_mul_overflow(exact.units, weight, &exact.units) ||
                    __builtin_add_overflow(total->sum.units, exact.units, &total->sum.units);
}

// Finishes the total too.
static Value quotient(Total *total, int64_t divisor, const Expr *call, Machine *machine)
{
    const Value value = total_value(total, divisor, call->type, machine, call->pos);
    float_sum_finish(&total->sum);
    return value;
}

static Value linear_mean(const List *values, const Expr *call, Machine *machine)
{
    Total total = {0};
    for (uint32_t i = 0; i < values->count; i++)
        add_weighted(&total, value_convert(machine, call->pos, values->items[i], call->type), i + 1);
    return quotient(&total, total.count * (total.count + 1) / 2, call, machine);
}

static Value exponential_mean(const List *values, const Aggregate *aggregate, Machine *machine)
{
    const Value period = evaluate(aggregate->parameter, machine);
    if (period.integer < 1)
        return NULL_VALUE;
    double mean = float_of(values->items[0]);
    for (uint32_t i = 1; i < values->count; i++)
        mean += (float_of(values->items[i]) - mean) * 2 / (double)(period.integer + 1);
    return value_convert(machine, aggregate->expr->pos, value_of_float(mean), aggregate->expr->type);
}

static int compare_values(const void *a, const void *b)
{
    return value_compare(*(const Value *)a, *(const Value *)b);
}

static Value median(List *values, const Expr *call, Machine *machine)
{
    qsort(values->items, values->count, sizeof(Value), compare_values);
    if (values->count % 2)
        return values->items[values->count / 2];
    Total total = {0};
    add_weighted(&total, values->items[values->count / 2 - 1], 1);
    add_weighted(&total, values->items[values->count / 2], 1);
    return quotient(&total, 2, call, machine);
}

static bool is_above_mean(Value value, const Total *all)
{
    if (value.kind == TYPE_FLOAT)
        return value.real > float_sum_value(&all->sum) / (double)all->count;
    return exact_of(value).units > all->sum.units / all->count - (all->sum.units % all->count < 0);
}

// The distances above the mean balance those below, so with k of n values above it, the sum of all the
// distances is 2 / n times (n - k) * (the sum above) - k * (the sum of the rest). That needs no rounded mean.
static Value mean_deviation(const List *values, const Expr *call, Machine *machine)
{
    Total all = {0}, distances = {0};
    const int64_t count = values->count;
    int64_t above = 0;
    for (uint32_t i = 0; i < count; i++)
        add_weighted(&all, values->items[i], 1);
    for (uint32_t i = 0; i < count; i++)
        above += is_above_mean(values->items[i], &all);
    for (uint32_t i = 0; i < count; i++)
        add_weighted(&distances, values->items[i],
                     2 * (is_above_mean(values->items[i], &all) * count - above));
    distances.wraps |= all.wraps;
    float_sum_finish(&all.sum);
    return quotient(&distances, count * count, call, machine);
}

static Value concatenation(const List *values, const Expr *call, Machine *machine)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < values->count && text->len <= LIMIT_STRING_BYTES; i++)
        g_string_append_len(text, values->items[i].string->text, values->items[i].string->length);
    return machine_string(machine, call->pos, TYPE_XML, text->str, text->len);
}

static Value fold_values(const Aggregate *aggregate, const Member *head, Machine *machine)
{
    const Expr *call = aggregate->expr;
    List *values = machine_adopt(machine, list_new(TYPE_LIST)).list;
    for (const Member *member = head->next; member != head; member = member->next)
        if (!value_is_null(member->values[aggregate->offset]))
            list_append(values, member->values[aggregate->offset]);
    machine->work += values->count;
    if (!values->count)
        return NULL_VALUE;
    switch (call->builtin->id) {
    case FN_LWM_AVG:
    case FN_WEIGHTED_AVG: return linear_mean(values, call, machine);
    case FN_EXP_WEIGHTED_AVG: return exponential_mean(values, aggregate, machine);
    case FN_MEDIAN: return median(values, call, machine);
    case FN_MEANDEVIATION: return mean_deviation(values, call, machine);
    case FN_XMLAGG: return concatenation(values, call, machine);
    default: g_assert_not_reached();
    }
}

Value fold_members(const Aggregate *aggregate, const Member *head, Machine *machine)
{
    if (head->next == head)
        return NULL_VALUE;
    switch (aggregate->expr->builtin->id) {
    case FN_FIRST:
    case FN_ANY: return head->next->values[aggregate->offset];
    case FN_LAST: return head->previous->values[aggregate->offset];
    case FN_NTH: return nth(aggregate, head, machine);
    case FN_RECENT: return recent(aggregate, head);
    default: return fold_values(aggregate, head, machine);
    }
}
