// What validation made of a model.
#include "assessment/facts.h"

const char *judgement_name(Judgement judgement)
{
    static const char *const names[] = {[JUDGED_NOT_RUN] = "not-run",
                                        [JUDGED_EQUAL] = "equal",
                                        [JUDGED_ALLOWED] = "equal-with-allowances",
                                        [JUDGED_STRICT] = "fails-strict",
                                        [JUDGED_UNVERIFIED] = "unverified",
                                        [JUDGED_DIFFERENT] = "different"};
    return names[judgement];
}

json_t *remark_facts(const Survey *survey, RemarkKind kind)
{
    json_t *list = json_array();
    FOR_EACH (remark, survey->verdict->remarks) {
        if (remark->kind != kind)
            continue;
        const Location place = source_locate(survey->contexts[1], remark->pos);
        json_array_append_new(list,
                              json_pack("{so so so so}", "text", jsontext_string(remark->text), "element",
                                        jsontext_string(remark->subject ? remark->subject->text : NULL),
                                        "path", jsontext_string(place.file ? place.file->path : NULL), "line",
                                        jsontext_position(place.line)));
    }
    return list;
}

json_t *element_verdict_facts(const ElementVerdict *element)
{
    if (!element)
        return json_null();
    return json_pack("{ss sI so sb}", "state", element->state, "changes", (json_int_t)element->change_count,
                     "totals", jsontext_string(element->totals), "matches_dump", element->matches_dump);
}

static json_t *counterexamples_of(const Verdict *verdict)
{
    json_t *list = json_array();
    FOR_EACH (difference, verdict->differences)
        json_array_append_new(
            list, json_pack("{so so so sI}", "element", jsontext_string(difference->element), "rows",
                            jsontext_string(difference->rows), "events", jsontext_string(difference->events),
                            "omitted_events", (json_int_t)difference->omitted_count));
    return list;
}

json_t *verdict_facts(const Survey *survey)
{
    const Verdict *verdict = survey->verdict;
    json_t *facts = json_pack("{ss}", "verdict", judgement_name(verdict->judgement));
    if (verdict->judgement == JUDGED_NOT_RUN)
        return facts;
    json_object_update_new(
        facts,
        json_pack("{sb sb sI sI s{sI sI so} so so}", "recorded", verdict->is_recorded, "shows_values",
                  verdict->shows_values, "events", (json_int_t)verdict->event_count, "rejected",
                  (json_int_t)verdict->rejected_count, "coverage", "points", (json_int_t)verdict->probe_count,
                  "covered", (json_int_t)verdict->covered_count, "uncovered",
                  remark_facts(survey, REMARK_UNCOVERED), "counterexamples", counterexamples_of(verdict),
                  "evidence", jsontext_string(verdict->evidence + strspn(verdict->evidence, "\n"))));
    return facts;
}
