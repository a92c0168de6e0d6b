#include "base/output.h"

#include "base/diagnostic.h"
#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool report_unwritable(Context *context, const char *path, const char *reason)
{
    report_file(context, DIAG_UNWRITABLE, path, "cannot write the file: %s", reason);
    return false;
}

static bool refuse_overrides(Context *context, const char *path)
{
    return report_unwritable(context, path,
                             "a NAME" OVERRIDES_SUFFIX " file is for statements written by hand");
}

static bool is_source(const Context *context, const struct stat *target)
{
    FOR_EACH (file, context->files) {
        struct stat status;
        if (stat((*file)->path, &status) == 0 && status.st_dev == target->st_dev &&
            status.st_ino == target->st_ino)
            return true;
    }
    return false;
}

bool output_spares_sources(Context *context, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || !is_source(context, &status) ||
           report_unwritable(context, path, "it is also an input");
}

void output_remove(Context *context, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_source(context, &status) &&
        remove(path) != 0)
        report_unwritable(context, path, strerror(errno));
}

static bool has_contents(const char *path, const struct stat *status, const char *text, size_t length)
{
    g_autofree char *contents = NULL;
    gsize size;
    return (size_t)status->st_size == length && g_file_get_contents(path, &contents, &size, NULL) &&
           size == length && memcmp(contents, text, length) == 0;
}

// A pipe or a device must be written to, not replaced.
static bool write_in_place(Context *context, const char *path, const char *text, size_t length)
{
    FILE *stream = fopen(path, "we");
    if (!stream)
        return report_unwritable(context, path, strerror(errno));
    const bool is_written = fwrite(text, 1, length, stream) == length;
    return (fclose(stream) == 0 && is_written) || report_unwritable(context, path, strerror(errno));
}

static bool replace(Context *context, const char *path, const char *text, size_t length, int mode)
{
    g_autoptr(GError) error = NULL;
    const GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_file_set_contents_full(path, text, (gssize)length, flags, mode, &error) ||
           report_unwritable(context, path, error->message);
}

// A file that has no name until it is whole changes its folder once, where a temporary name does so three
// times, with other threads waiting. Not every file system has them.
static bool create_unnamed(const char *folder, const char *path, const char *text, size_t length)
{
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", descriptor);
    const bool is_created = write(descriptor, text, length) == (ssize_t)length &&
                            linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    return close(descriptor) == 0 && is_created;
}

static bool create(Context *context, const char *path, const char *text, size_t length)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (create_unnamed(folder, path, text, length))
        return true;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return report_unwritable(context, path, strerror(errno));
    return replace(context, path, text, length, 0666);
}

bool output_write(Context *context, const char *path, const char *text, size_t length, bool may_replace)
{
    struct stat status;
    if (g_str_has_suffix(path, OVERRIDES_SUFFIX))
        return refuse_overrides(context, path);
    if (stat(path, &status) != 0)
        return create(context, path, text, length);
    if (!S_ISREG(status.st_mode))
        return write_in_place(context, path, text, length);
    if (!output_spares_sources(context, path))
        return false;
    if (has_contents(path, &status, text, length))
        return true;
    if (!may_replace && status.st_size > 0) {
        report_file(context, DIAG_OUTPUT_EXISTS, path,
                    "the file exists with other contents, and was left as it is");
        return false;
    }
    g_autofree char *target = realpath(path, NULL);
    if (target && g_str_has_suffix(target, OVERRIDES_SUFFIX))
        return refuse_overrides(context, path);
    return replace(context, target ? target : path, text, length, (int)(status.st_mode & 0777));
}
