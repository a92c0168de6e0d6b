// What the command line does not show of events: writing them, and reading a dump.
#include "support.h"

#include "ccl/read.h"
#include "events/source.h"
#include "events/write.h"
#include "sema/sema.h"

#include <glib/gstdio.h>

typedef struct Copy {
    EventInputs inputs;
    GString *text;
} Copy;

static EventInputs sample_inputs(Context *context)
{
    static const char ccl[] =
        "CREATE INPUT WINDOW W SCHEMA (id long, s string, x float, t timestamp, b binary) PRIMARY KEY (id);";
    Project *project =
        ccl_read(context, source_add(context, "p.ccl", ccl, strlen(ccl)), &(CclReadOptions){0});
    sema_resolve(context, project);
    return event_inputs_of(&context->arena, project);
}

static bool write_batch(const EventBatch *batch, void *data)
{
    const Copy *copy = data;
    for (uint32_t i = 0; i < batch->count; i++)
        event_append_csv(copy->text, &copy->inputs, &batch->events[i]);
    return true;
}

// Reads the text, and gives its events as tagged CSV.
static const char *copied(Context *context, const char *text, bool is_dump)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_autoptr(GString) out = g_string_new(NULL);
    Copy copy = {sample_inputs(context), out};
    const EventOptions options = {.hides_values = true, .consume = write_batch, .data = &copy};
    if (is_dump)
        events_read_dump(context, copy.inputs.items[0], path, &options);
    else
        events_read(context, &copy.inputs, (const char *const[]){path, NULL}, &options);
    g_unlink(path);
    return arena_string(&context->arena, out->str, out->len);
}

static void tagged_csv_reads_back_exactly(void **state)
{
    static const char events[] = "W,i,-9223372036854775808,\"\",0.1,2010-05-04T12:00:01.123,00FF\n"
                                 "W,u+shine,1,\" a,\"\"b\"\"\n\",1e+300,,\"\"\n"
                                 "W,p,2,''=A1,-0,,\n"
                                 "W,s,3,,,,\n";
    assert_string_equal(copied(*state, events, false), events);
}

static void the_first_time_comes_before_all_events(void **state)
{
    assert_string_equal(copied(*state, "W,,1,,,,\n@time,2010-05-04 00:00:00.000001", false),
                        "@time,2010-05-04T00:00:00.000001\nW,p,1,,,,\n@time,2010-05-04T00:00:00.000001\n");
}

static void a_dump_may_have_any_name(void **state)
{
    assert_string_equal(copied(*state, "b,t,x,s,id\n,,2.5,a,1\n", true), "W,p,1,a,2.5,,\n");
}

static void values_can_be_kept_out_of_messages(void **state)
{
    copied(*state, "\nW,i,1,,secret,,", false);
    const Diagnostic *finding = take_finding(*state, DIAG_BAD_EVENT);
    assert_string_equal(finding->message, "column 'x' must be a number");
    assert_int_equal(finding->line, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(tagged_csv_reads_back_exactly),
        CONTEXT_TEST(the_first_time_comes_before_all_events),
        CONTEXT_TEST(a_dump_may_have_any_name),
        CONTEXT_TEST(values_can_be_kept_out_of_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
