// Replays the inputs that were kept for the fuzz targets. A file's name starts with its target and a hyphen.
#include "support.h"

#include "targets.h"

static void replay(void **state)
{
    const char *name = *state;
    g_autofree char *path = g_build_filename(CASES, name, NULL), *bytes = NULL;
    g_autofree char *target = g_strndup(name, strcspn(name, "-"));
    gsize length;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    g_autofree char *exact = g_memdup2(bytes, length); // no NUL follows, to hide a read past the end
    const char *fault = fuzz_try(target, exact, length);
    if (fault)
        fail_msg("%s", fault);
}

int main(void)
{
    g_autoptr(GDir) folder = g_dir_open(CASES, 0, NULL);
    g_autoptr(GStringChunk) names = g_string_chunk_new(1);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        char *name = g_string_chunk_insert(names, entry);
        g_array_append_vals(tests, &(struct CMUnitTest){name, replay, .initial_state = name}, 1);
    }
    return _cmocka_run_group_tests("fuzz cases", (struct CMUnitTest *)tests->data, tests->len, NULL, NULL);
}
