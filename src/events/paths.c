// From the paths that the user gives to a list of regular files.
#include "events/reader.h"

#include "base/digest.h"
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool report_unreadable(Context *context, const char *path, const char *action)
{
    report_file(context, DIAG_UNREADABLE, path, "cannot %s: %s", action, strerror(errno));
    return false;
}

static bool copy_all(int from, int to)
{
    char buffer[1 << 16];
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(from, buffer, sizeof buffer))) > 0)
        if (!write_all(to, (Bytes){buffer, (size_t)count}))
            return false;
    return count == 0;
}

// The clock starts at the first time given, which may lie anywhere. So a pipe is read twice, from a copy that
// has no name.
static bool spool(Context *context, EventFile *file, int descriptor)
{
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), "aleri2ccl-XXXXXX", NULL);
    file->spool = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (file->spool < 0 || g_unlink(name) != 0 || !copy_all(descriptor, file->spool))
        return report_unreadable(context, file->path, "copy the events to a temporary file");
    file->size = lseek(file->spool, 0, SEEK_CUR);
    return true;
}

// The readers take a descriptor. This one keeps the events off the disk.
static bool add_held(Context *context, EventFile file, Bytes bytes, EventFiles *files)
{
    file.spool = memfd_create("events", MFD_CLOEXEC);
    file.size = (off_t)bytes.length;
    digest_add(context, file.path, bytes.data, bytes.length);
    const bool is_added = (file.spool >= 0 && write_all(file.spool, bytes)) ||
                          report_unreadable(context, file.path, "copy the events");
    file.path = source_add(context, file.path, "", 0)->path;
    ARRAY_PUSH(&context->arena, *files, file);
    return is_added;
}

bool event_files_add(Context *context, EventFile file, EventFiles *files)
{
    const Bytes *held = source_held(context, file.path);
    if (held)
        return add_held(context, file, *held, files);
    const bool is_standard = strcmp(file.path, "-") == 0;
    const int descriptor = is_standard ? dup(STDIN_FILENO) : open(file.path, O_RDONLY | O_CLOEXEC);
    // As one of the context's sources, it is safe from being written over.
    file.path = source_add(context, file.path, "", 0)->path;
    file.spool = -1;
    struct stat status = {0};
    bool is_added = descriptor >= 0 && fstat(descriptor, &status) == 0;
    if (is_added && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        is_added = false;
    }
    file.size = status.st_size;
    if (!is_added)
        report_unreadable(context, file.path, "read the file");
    else if (is_standard || !S_ISREG(status.st_mode))
        is_added = spool(context, &file, descriptor);
    if (is_added)
        digest_add_open_file(context, file.path, file.spool >= 0 ? file.spool : descriptor);
    if (descriptor >= 0)
        close(descriptor);
    ARRAY_PUSH(&context->arena, *files, file);
    return is_added;
}

void event_files_finish(const EventFiles *files)
{
    FOR_EACH (file, *files)
        if (file->spool >= 0)
            close(file->spool);
}

static EventFile file_at(const Reading *reading, const char *path)
{
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_uri_unescape_string(stem, NULL);
    return (EventFile){path, .input = reading_find_input(reading, name ? name : stem)};
}

static int compare_files(const void *left, const void *right)
{
    const EventFile *a = left, *b = right;
    return a->input != b->input ? (a->input > b->input) - (a->input < b->input) : strcmp(a->path, b->path);
}

static bool add_folder(Context *context, const Reading *reading, const char *folder, EventFiles *files)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return report_unreadable(context, folder, "list the folder");
    EventFiles found = {0};
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple("^[^.].*\\.(csv|tsv|xml)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            ARRAY_PUSH(&context->arena, found, file_at(reading, arena_format(&context->arena, "%s", path)));
    }
    if (!found.count) {
        report_file(context, DIAG_UNREADABLE, folder, "there is no .csv, .tsv or .xml file in this folder");
        return false;
    }
    qsort(found.items, found.count, sizeof *found.items, compare_files);
    FOR_EACH (file, found)
        if (!event_files_add(context, *file, files))
            return false;
    return true;
}

bool event_files_add_path(Context *context, Reading *reading, const char *path, EventFiles *files)
{
    const bool is_held = source_held(context, path);
    if (!is_held && strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_folder(context, reading, path, files);
    const char *equals = strchr(path, '=');
    if (!equals || is_held || g_file_test(path, G_FILE_TEST_EXISTS))
        return event_files_add(context, file_at(reading, path), files);
    const char *name = arena_string(&context->arena, path, (size_t)(equals - path));
    const uint32_t input = reading_find_input(reading, name);
    if (input != NOT_FOUND)
        return event_files_add(context, (EventFile){equals + 1, .input = input, .is_addressed = true}, files);
    diagnostic_advise(context,
                      report_file(context, DIAG_BAD_EVENT, equals + 1, "there is no input '%s'", name), "%s",
                      reading_list_inputs(reading));
    return false;
}
