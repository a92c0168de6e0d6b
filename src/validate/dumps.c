// Both sides' final rows against those of a real server.
#include "validate/validation.h"

#include "events/write.h"
#include "report/plain.h"
#include "validate/contrast.h"

// One element's dump.
typedef struct Dump {
    Arena *arena;
    const char *path;
    Script script; // its rows
    Contrast contrast;
    const Element *element;
    const char *const *ignored;
    bool *is_met;  // for each of those: whether a dump has such a column
    Indexes order; // the columns that tell which rows belong together
} Dump;

// How far one side is from a dump.
typedef struct Distance {
    uint32_t count;
    const Value *first[2]; // the dump's row and the side's
    uint64_t line;
} Distance;

// The column that [ELEMENT.]COLUMN names in an element.
static const char *unqualified(const char *wanted, const Element *element)
{
    const char *name = element->base.name->text;
    return g_str_has_prefix(wanted, name) && wanted[strlen(name)] == '.' ? wanted + strlen(name) + 1 : wanted;
}

static bool is_named(const char *wanted, const Element *element, const Column *column)
{
    return strcmp(wanted, column->name->text) == 0 ||
           strcmp(unqualified(wanted, element), column->name->text) == 0;
}

static bool names_a_column(const Pairing *pairing, const char *wanted)
{
    FOR_EACH (pair, pairing->pairs)
        FOR_EACH (column, pair->elements[SIDE_MODEL]->schema->columns)
            if (is_named(wanted, pair->elements[SIDE_MODEL], column))
                return true;
    return false;
}

static const char *path_of(const Validation *validation, const Pair *pair)
{
    return rows_path(&validation->context->arena, validation->request.dumps,
                     pair->elements[SIDE_MODEL]->base.name->text);
}

// A dump that is passed over, for a slip in its name, would look like one that agrees.
static void check_folder(Validation *validation, GDir *folder)
{
    Context *context = validation->context;
    NameMap known = {0};
    FOR_EACH (pair, validation->setup.pairing.pairs) {
        g_autofree char *file = g_path_get_basename(path_of(validation, pair));
        name_map_set(&context->arena, &known, name_of(context, file), pair);
    }
    uint32_t count = 0;
    for (const char *file; (file = g_dir_read_name(folder));) {
        const char *extension = strrchr(file, '.');
        const bool is_csv = extension && g_ascii_strcasecmp(extension, ".csv") == 0;
        const char *proper = arena_format(&context->arena, "%.*s.csv", (int)strcspn(file, "."), file);
        Pair *pair = name_map_get(&known, name_of(context, file));
        if (pair)
            pair->keeps_emissions = true;
        else if (name_map_get(&known, name_of(context, proper)))
            report_file(context, DIAG_USAGE, validation->request.dumps,
                        "'%s' would not be read; a dump is named '%s'", file, proper);
        else if (is_csv && file[0] != '.')
            report_file(context, DIAG_USAGE, validation->request.dumps,
                        "'%s' is named after none of the model's streams", file);
        else
            continue;
        count++;
    }
    if (!count)
        report_file(context, DIAG_USAGE, validation->request.dumps, "there is no NAME.csv in this folder");
}

bool dumps_are_usable(Validation *validation)
{
    Context *context = validation->context;
    const Request *request = &validation->request;
    for (const char *const *wanted = request->ignored; wanted && *wanted; wanted++)
        remark(validation, REMARK_ASSUMPTION, 0, NULL, "'%s' is not compared with the dumps", *wanted);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(request->dumps, 0, &error);
    if (folder)
        check_folder(validation, folder);
    else
        report_file(context, DIAG_UNREADABLE, request->dumps, "%s", error->message);
    return !diagnostics_since(context, 0, GRAVITY_FATAL);
}

static int compare_rows(const Dump *dump, const Value *a, const Value *b)
{
    int order = 0;
    for (uint32_t i = 0; i < dump->order.count && !order; i++)
        order = value_compare(a[dump->order.items[i]], b[dump->order.items[i]]);
    return order;
}

static int compare_events(const void *left, const void *right, void *dump)
{
    return compare_rows(dump, ((const InputEvent *)left)->values, ((const InputEvent *)right)->values);
}

static int compare_held(const void *left, const void *right, void *dump)
{
    return compare_rows(dump, ((const Row *)left)->record->fields, ((const Row *)right)->record->fields);
}

// Rows go by their key; without a whole key, by all that is compared. Returns the ignored columns.
static Indexes choose_columns(Dump *dump, const Element *element, const char *const *ignored)
{
    const Schema *schema = element->schema;
    bool *is_ignored = NEW_MANY(dump->arena, bool, schema->columns.count);
    Indexes others = {0};
    for (uint32_t i = 0; i < schema->columns.count; i++) {
        for (const char *const *wanted = ignored; wanted && *wanted; wanted++)
            is_ignored[i] |= is_named(*wanted, element, &schema->columns.items[i]);
        if (is_ignored[i])
            ARRAY_PUSH(dump->arena, others, i);
        else
            ARRAY_PUSH(dump->arena, dump->order, i);
        dump->contrast.is_keyed &= !(is_ignored[i] && schema->columns.items[i].is_key);
    }
    dump->contrast.is_ignored = is_ignored;
    dump->order = dump->contrast.is_keyed ? schema->key : dump->order;
    return others;
}

static bool drops_column(const char *column, void *data)
{
    Dump *dump = data;
    bool is_dropped = false;
    for (size_t i = 0; dump->ignored && dump->ignored[i]; i++)
        if (g_ascii_strcasecmp(unqualified(dump->ignored[i], dump->element), column) == 0)
            is_dropped = dump->is_met[i] = true;
    return is_dropped;
}

static bool keep_rows(const EventBatch *batch, void *dump)
{
    for (uint32_t i = 0; i < batch->count; i++)
        if (batch->events[i].input != CLOCK_ONLY)
            script_add(&((Dump *)dump)->script, &batch->events[i]);
    return true;
}

static Distance measure(Dump *dump, Rows *rows)
{
    const InputEvents dumped = dump->script.events;
    g_array_sort_with_data(rows->items, compare_held, dump);
    Distance distance = {0};
    for (uint32_t i = 0, j = 0; i < dumped.count || j < rows->items->len;) {
        Contrast contrast = dump->contrast;
        const Value *a = contrast.rows[0] = i < dumped.count ? dumped.items[i].values : NULL;
        const Value *b = contrast.rows[1] = j < rows->items->len ? rows_at(rows, j)->record->fields : NULL;
        const bool agree = a && b && contrast_first_column(&contrast) == NOT_FOUND;
        const int order = agree ? 0 : !a ? 1 : !b ? -1 : compare_rows(dump, a, b);
        if (!agree && !distance.count++)
            distance = (Distance){
                1, {order <= 0 ? a : NULL, order >= 0 ? b : NULL}, order <= 0 ? dumped.items[i].line : 0};
        i += order <= 0;
        j += order >= 0;
    }
    return distance;
}

static void report_distance(const Validation *validation, const Dump *dump, const Name *name,
                            const char *owner, Distance distance)
{
    Context *context = validation->context;
    Contrast contrast = dump->contrast;
    contrast.owners[1] = owner;
    memcpy(contrast.rows, distance.first, sizeof contrast.rows);
    Diagnostic *diagnostic = report_file(
        context, DIAG_DUMP_DIFFERS, dump->path, "'%s' differs from the dump in %u row%s: %s", name->text,
        distance.count, distance.count == 1 ? "" : "s", contrast_describe(&context->arena, &contrast));
    diagnostic->subject = name;
    diagnostic->line = (uint32_t)MIN(distance.line, UINT32_MAX);
    if (!contrast.shows_values)
        return;
    plain_append_text(g_string_append(validation->evidence, "\nDifference from "), dump->path);
    contrast_append_table(g_string_append_c(validation->evidence, '\n'), &contrast);
}

// Sides that are equal are as far from the dump as each other, and are reported as one.
static bool agrees_with_sides(const Validation *validation, Dump *dump, const Watch *watch)
{
    const Pair *pair = watch->pair;
    const bool are_equal = watch->is_compared;
    bool agrees = true;
    for (SideId side = 0; side < SIDE_COUNT && (agrees || !are_equal); side++) {
        if (!watch_can_show(watch, side))
            continue;
        Rows rows = watch_rows(watch, side);
        const Distance distance = measure(dump, &rows);
        if (distance.count)
            report_distance(validation, dump, pair->elements[SIDE_MODEL]->base.name,
                            side == SIDE_CCL ? "the CCL"
                            : are_equal      ? "each side"
                                             : "the model",
                            distance);
        agrees &= !distance.count;
        rows_finish(&rows);
    }
    return agrees;
}

static bool can_be_compared(Context *context, const Dump *dump, const Element *element, Indexes ignored)
{
    if (ignored.count == element->schema->columns.count) {
        report_file(context, DIAG_USAGE, dump->path, "every column is ignored, so nothing would be compared");
        return false;
    }
    FOR_EACH (row, dump->script.events) {
        if (element->shape != SHAPE_DELTA &&
            (row->opcode == OPCODE_DELETE || row->opcode == OPCODE_SAFEDELETE)) {
            Diagnostic *diagnostic = report_file(context, DIAG_BAD_EVENT, dump->path,
                                                 "this is a delete, and a dump holds only the final rows");
            diagnostic->line = (uint32_t)MIN(row->line, UINT32_MAX);
            diagnostic->help = "Take a snapshot of the stream, not a log of its changes.";
            return false;
        }
    }
    return true;
}

static void compare_dump(Validation *validation, Watch *watch, const char *path, bool *is_met)
{
    const Element *element = watch->pair->elements[SIDE_MODEL];
    const Request *request = &validation->request;
    Dump dump = {&validation->context->arena, path, .element = element, .ignored = request->ignored,
                 .contrast = {element->schema,
                              {"the dump"},
                              .tolerance = validation->setup.tolerance,
                              .is_keyed = element->shape == SHAPE_WINDOW,
                              .shows_values = request->shows_values}};
    dump.is_met = is_met;
    EventInput input = {element->base.name->text, .schema = element->schema,
                        .optional = choose_columns(&dump, element, request->ignored)};
    dump.script.inputs = &(EventInputs){&input, 1};
    EventOptions options = request->reading;
    options.consume = keep_rows;
    options.drops = drops_column;
    options.data = &dump;
    if (events_read_dump(validation->context, input, path, &options) &&
        can_be_compared(validation->context, &dump, element, input.optional)) {
        if (dump.script.events.count)
            g_qsort_with_data(dump.script.events.items, (int)dump.script.events.count, sizeof(InputEvent),
                              compare_events, &dump);
        watch->matches_dump = agrees_with_sides(validation, &dump, watch);
    }
    script_finish(&dump.script);
}

void compare_dumps(Validation *validation)
{
    Context *context = validation->context;
    const char *const *ignored = validation->request.ignored;
    const uint32_t count = ignored ? g_strv_length((char **)ignored) : 0;
    bool *is_met = NEW_MANY(&context->arena, bool, count);
    FOR_EACH (pair, validation->setup.pairing.pairs) {
        const char *path = path_of(validation, pair);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            compare_dump(validation, trial_watch(validation->trial, pair), path, is_met);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!is_met[i] && !names_a_column(&validation->setup.pairing, ignored[i]))
            report(context, DIAG_USAGE, 0, "the model and the dumps have no column '%s' to ignore",
                   ignored[i]);
}
