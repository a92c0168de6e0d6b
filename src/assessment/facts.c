// One model's elements and findings.
#include "assessment/facts.h"

const char *grade_name(Grade grade)
{
    static const char *const names[GRADE_COUNT] = {
        [GRADE_CLEAN] = "clean",     [GRADE_REPAIRED] = "repaired", [GRADE_ALLOWED] = "allowed",
        [GRADE_WARNING] = "warning", [GRADE_ERROR] = "error",       [GRADE_FAILED] = "failed"};
    return names[grade];
}

json_t *grade_counts_new(Grade worst)
{
    json_t *counts = json_object();
    for (Grade grade = 0; grade <= worst; grade++)
        jsontext_add(counts, grade_name(grade), 0);
    return counts;
}

static Grade grade_of(const Finding *finding)
{
    const Gravity gravity = diagnostic_info(diagnostic_find(finding->diagnostic->code))->gravity;
    if (finding->is_of_validation)
        return GRADE_CLEAN;
    if (gravity >= GRAVITY_GAP) // allowed or not, it leaves something unconverted
        return GRADE_ERROR;
    if (gravity == GRAVITY_NOTE)
        return GRADE_REPAIRED;
    return finding->is_allowed ? GRADE_ALLOWED : gravity == GRAVITY_WARNING ? GRADE_WARNING : GRADE_ERROR;
}

static json_t *finding_facts(const Finding *finding)
{
    json_t *facts = jsontext_finding(finding->diagnostic);
    json_object_update_new(facts, json_pack("{ss sb so}", "stage",
                                            finding->is_of_validation ? "validation" : "conversion",
                                            "allowed", finding->is_allowed, "reason",
                                            jsontext_string(finding->diagnostic->reason)));
    return facts;
}

static json_t *quotation_facts(const Quotation *quotation)
{
    if (!quotation->text)
        return json_null();
    return json_pack("{so so so}", "path", jsontext_string(quotation->path), "line",
                     jsontext_position(quotation->line), "text", jsontext_string(quotation->text));
}

static json_t *inputs_of(const Element *element)
{
    json_t *names = json_array();
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    const Sources *sources;
    for (uint32_t list = 0; (sources = element_sources(element, list)); list++)
        FOR_EACH (source, *sources)
            if (source->name && g_hash_table_add(listed, (void *)source->name))
                json_array_append_new(names, jsontext_string(source->name->text));
    return names;
}

// The findings of one part.
typedef struct Charge {
    Grade grade;
    Indexes findings;
} Charge;

typedef struct Gathering {
    const Survey *survey;
    Arena arena;
    GHashTable *charges;  // by part
    GHashTable *verdicts; // by the element's name
    Grade grade;          // the worst so far
} Gathering;

static Charge *charge_of(Gathering *gathering, const Part *part)
{
    Charge *charge = g_hash_table_lookup(gathering->charges, part);
    if (!charge) {
        charge = NEW(&gathering->arena, Charge);
        charge->grade = part->definition && part->definition->is_broken && !gathering->survey->ccl_path
                            ? GRADE_ERROR
                            : GRADE_CLEAN;
        g_hash_table_insert(gathering->charges, (void *)part, charge);
    }
    return charge;
}

static json_t *gather_findings(Gathering *gathering)
{
    const Survey *survey = gathering->survey;
    json_t *list = json_array();
    FOR_EACH (finding, survey->findings) {
        const A2cDiagnostic *said = finding->diagnostic;
        const Grade grade = grade_of(finding);
        const Part *part = survey->outline ? outline_find(survey->outline, said->path, said->line,
                                                          said->column, said->element)
                                           : NULL;
        gathering->grade = MAX(gathering->grade, grade);
        json_array_append_new(list, finding_facts(finding));
        if (part) {
            Charge *charge = charge_of(gathering, part);
            charge->grade = MAX(charge->grade, grade);
            ARRAY_PUSH(&gathering->arena, charge->findings, ARRAY_INDEX(survey->findings, finding));
        }
    }
    return list;
}

static json_t *names_of(const char *const *names, uint32_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, jsontext_string(names[i]));
    return list;
}

static json_t *part_facts(const Part *part, const Charge *charge)
{
    json_t *ccl = json_array(), *findings = json_array();
    FOR_EACH (statement, part->ccl)
        json_array_append_new(ccl, quotation_facts(statement));
    FOR_EACH (index, charge->findings)
        json_array_append_new(findings, json_integer(*index));
    return json_pack("{so ss ss so so so so}", "name", jsontext_string(part->name), "kind", part->kind,
                     "conversion", grade_name(charge->grade), "aleriml", quotation_facts(&part->aleriml),
                     "ccl", ccl, "absent", names_of(part->absent.items, part->absent.count), "findings",
                     findings);
}

static json_t *stream_facts(const Gathering *gathering, const Part *part)
{
    json_t *names = names_of(part->ccl_elements.items, part->ccl_elements.count);
    return json_pack(
        "{so so so}", "inputs", inputs_of(as_element(part->definition)), "ccl_elements", names, "validation",
        element_verdict_facts(part->name ? g_hash_table_lookup(gathering->verdicts, part->name) : NULL));
}

static void gather_parts(Gathering *gathering, json_t *model)
{
    FOR_EACH (element, gathering->survey->verdict->elements)
        g_hash_table_insert(gathering->verdicts, (void *)element->name, element);
    FOR_EACH (entry, gathering->survey->outline->parts) {
        const Part *part = *entry;
        const Charge *charge = charge_of(gathering, part);
        const bool is_stream = part->definition && as_element(part->definition);
        json_t *facts = part_facts(part, charge);
        gathering->grade = MAX(gathering->grade, charge->grade);
        if (is_stream) {
            json_object_update_new(facts, stream_facts(gathering, part));
            jsontext_add(json_object_get(model, "element_counts"), grade_name(charge->grade), 1);
        }
        json_array_append_new(json_object_get(model, is_stream ? "elements" : "definitions"), facts);
    }
}

static int compare_spellings(const void *left, const void *right)
{
    return strcmp(((const struct NameMapEntry *)left)->name->text,
                  ((const struct NameMapEntry *)right)->name->text);
}

static json_t *renamings_of(const NameMap *spellings)
{
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(struct NameMapEntry));
    for (uint32_t i = 0; spellings && i < spellings->capacity; i++)
        if (spellings->entries[i].name)
            g_array_append_val(sorted, spellings->entries[i]);
    g_array_sort(sorted, compare_spellings);
    json_t *list = json_array();
    for (unsigned i = 0; i < sorted->len; i++) {
        const struct NameMapEntry *entry = &g_array_index(sorted, struct NameMapEntry, i);
        json_array_append_new(list, json_pack("{so so}", "from", jsontext_string(entry->name->text), "to",
                                              jsontext_string(((const Name *)entry->value)->text)));
    }
    return list;
}

json_t *model_facts(const Survey *survey)
{
    g_autoptr(GHashTable) charges = g_hash_table_new(NULL, NULL),
                          verdicts = g_hash_table_new(g_str_hash, g_str_equal);
    Gathering gathering = {survey, .charges = charges, .verdicts = verdicts,
                           .grade = survey->outline ? GRADE_CLEAN : GRADE_FAILED};
    json_t *model = json_pack(
        "{so so si sn so so s[] s[] so so so so}", "path", jsontext_string(survey->path), "ccl_path",
        jsontext_string(survey->ccl_path), "status", (int)survey->status, "conversion", "element_counts",
        grade_counts_new(GRADE_ERROR), "findings", gather_findings(&gathering), "elements", "definitions",
        "renamed", renamings_of(survey->spellings), "assumptions", remark_facts(survey, REMARK_ASSUMPTION),
        "validation", verdict_facts(survey), "record", record_facts(survey));
    if (survey->outline)
        gather_parts(&gathering, model);
    json_object_set_new(model, "conversion", json_string(grade_name(gathering.grade)));
    arena_finish(&gathering.arena);
    return model;
}
