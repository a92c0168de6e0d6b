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

static char *identity_of(const struct stat *status)
{
    return g_strdup_printf("%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

void output_protect(Context *context, const char *path)
{
    if (!context->protected_files)
        context->protected_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct stat status;
    if ((strcmp(path, "<stdin>") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
        S_ISREG(status.st_mode))
        g_hash_table_add(context->protected_files, identity_of(&status));
}

// Each source is looked at once, since a job may have thousands of both inputs and outputs.
static bool is_source(Context *context, const struct stat *target)
{
    while (context->protected_count < context->files.count)
        output_protect(context, context->files.items[context->protected_count++]->path);
    g_autofree char *identity = identity_of(target);
    return context->protected_files && g_hash_table_contains(context->protected_files, identity);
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

bool write_all(int to, Bytes bytes)
{
    for (size_t done = 0; done < bytes.length;) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(to, bytes.data + done, bytes.length - done));
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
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

// For file systems that have no unnamed files. A kill can leave the temporary file behind.
static bool write_through_name(Context *context, const char *path, Bytes bytes, const struct stat *old)
{
    g_autoptr(GError) error = NULL;
    const GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_file_set_contents_full(path, bytes.data, (gssize)bytes.length, flags,
                                    old ? (int)(old->st_mode & 0777) : 0666, &error) ||
           report_unwritable(context, path, error->message);
}

// A link can't replace a file, so the new one passes through a name of its own.
static bool give_name(int descriptor, const char *folder, const char *path, bool replaces)
{
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", descriptor);
    g_autofree char *passing =
        replaces ? g_strdup_printf("%s/.aleri2ccl-%d-%d", folder, getpid(), descriptor) : NULL;
    if (linkat(AT_FDCWD, handle, AT_FDCWD, replaces ? passing : path, AT_SYMLINK_FOLLOW) != 0)
        return false;
    if (!replaces || rename(passing, path) == 0)
        return true;
    (void)unlink(passing);
    return false;
}

// The file has no name until it is whole, so not even a kill leaves a part. `old` is what it replaces, or
// null.
static bool write_whole(Context *context, const char *path, Bytes bytes, const struct stat *old)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const int flags = O_TMPFILE | O_WRONLY | O_CLOEXEC;
    int descriptor = open(folder, flags, 0666);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR)) {
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return report_unwritable(context, path, strerror(errno));
        descriptor = open(folder, flags, 0666);
    }
    if (descriptor < 0)
        return write_through_name(context, path, bytes, old);
    const bool is_whole = write_all(descriptor, bytes) &&
                          (!old || (fchmod(descriptor, old->st_mode & 0777) == 0 && fsync(descriptor) == 0));
    if (!is_whole)
        report_unwritable(context, path, strerror(errno));
    const bool is_named = is_whole && give_name(descriptor, folder, path, old != NULL);
    close(descriptor);
    return is_named || (is_whole && write_through_name(context, path, bytes, old));
}

bool output_write(Context *context, const char *path, const char *text, size_t length, bool may_replace)
{
    struct stat status;
    if (g_str_has_suffix(path, OVERRIDES_SUFFIX))
        return refuse_overrides(context, path);
    if (stat(path, &status) != 0)
        return write_whole(context, path, (Bytes){text, length}, NULL);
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
    // In a folder, it may be the model of another job.
    if (target && g_str_has_suffix(target, ".xml") && !g_str_has_suffix(path, ".xml"))
        return report_unwritable(context, path, "it is a link to an XML file");
    return write_whole(context, target ? target : path, (Bytes){text, length}, &status);
}
