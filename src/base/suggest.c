#include "base/suggest.h"

enum { LONGEST_NAME = 64, EFFORT_LIMIT = 500000 };

// Edits needed to turn one name into the other, ignoring case. Swapping neighbours is one edit.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

Suggestion suggestion_for(Context *context, const char *unknown)
{
    return (Suggestion){.context = context, .unknown = unknown, .distance = strlen(unknown) / 3 + 1};
}

bool suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    if (suggestion->context->suggestion_effort >= EFFORT_LIMIT)
        return false;
    suggestion->context->suggestion_effort++;
    const size_t length = strlen(suggestion->unknown), candidate_length = strlen(candidate);
    const size_t longer = MAX(length, candidate_length), shorter = MIN(length, candidate_length);
    if (longer > LONGEST_NAME || longer - shorter >= suggestion->distance ||
        strcmp(candidate, suggestion->unknown) == 0)
        return true;
    const size_t distance = edit_distance(suggestion->unknown, length, candidate, candidate_length);
    if (distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
    return true;
}

void suggestion_give(const Suggestion *suggestion, Diagnostic *diagnostic)
{
    if (suggestion->best)
        diagnostic_advise(suggestion->context, diagnostic, "Did you mean '%s'?", suggestion->best);
}

void suggest_from_map(Suggestion *suggestion, const NameMap *map)
{
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value && !suggestion_consider(suggestion, map->entries[i].name->text))
            return;
}

const char *word_meant(const char *written, const char *const *words)
{
    Context context = {0};
    Suggestion suggestion = suggestion_for(&context, written);
    const char *completion = NULL;
    unsigned completion_count = 0;
    for (; *words; words++) {
        suggestion_consider(&suggestion, *words);
        if (*written && g_str_has_prefix(*words, written)) {
            completion = *words;
            completion_count++;
        }
    }
    return completion_count == 1 ? completion : suggestion.best;
}
