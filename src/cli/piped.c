#include "cli/piped.h"

#include "cli/tree.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define STDIN_PATH "/dev/stdin"

const char *piped_value(Arena *arena, const Option *option, const char *written)
{
    if (strcmp(option->name, "calendar") != 0 || !g_str_has_suffix(written, "=-"))
        return written;
    return arena_format(arena, "%.*s" STDIN_PATH, (int)strlen(written) - 1, written);
}

// A path may come as NAME=PATH.
static bool is_piped(const char *path)
{
    return path &&
           (strcmp(path, "-") == 0 || g_str_has_suffix(path, "=-") || g_str_has_suffix(path, "=" STDIN_PATH));
}

static unsigned count_piped(const char *const *paths)
{
    unsigned count = 0;
    for (; paths && *paths; paths++)
        count += is_piped(*paths);
    return count;
}

// Each run opens its calendars anew, so a file in memory takes the pipe's place.
static bool make_rereadable(void)
{
    const int copy = memfd_create("calendar", MFD_CLOEXEC);
    if (copy < 0)
        return false;
    char block[BUFSIZ];
    ssize_t length;
    do
        length = read(STDIN_FILENO, block, sizeof block);
    while (length > 0 && write(copy, block, (size_t)length) == length);
    const bool is_copied = length == 0 && dup2(copy, STDIN_FILENO) >= 0;
    close(copy);
    return is_copied;
}

// A second reader would find nothing left, and take that for an empty file.
bool piped_prepare(const Invocation *invocation)
{
    const char *const *calendars = invocation->run.calendars;
    const unsigned data = count_piped(invocation->run.events) + is_piped(invocation->validation.checks);
    if (data + count_piped(calendars) + count_piped((const char *const *)invocation->operands) > 1)
        usage_error("standard input can be read only once");
    else if (data && is_folder(invocation->operands[0]))
        usage_error("standard input can be read only once, and not for each model of a folder");
    else if (calendars && g_strv_contains(calendars, "-"))
        usage_error("a calendar on standard input needs its name: write --calendar NAME=-");
    else if (count_piped(calendars) && !make_rereadable())
        reporter_error(invocation->reporter, "unreadable", "<stdin>", "cannot be read: %s",
                       g_strerror(errno));
    else
        return true;
    return false;
}
