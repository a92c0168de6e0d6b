#include "base/digest.h"

#include "base/diagnostic.h"

#include <errno.h>
#include <unistd.h>

static void keep(Context *context, const char *path, GChecksum *sum, uint64_t size)
{
    Arena *arena = &context->arena;
    ARRAY_PUSH(arena, context->digests,
               (Digest){arena_format(arena, "%s", path),
                        arena_format(arena, "%s", g_checksum_get_string(sum)), size});
}

void digest_add(Context *context, const char *path, const char *bytes, size_t length)
{
    if (!context->keeps_digests)
        return;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)bytes, (gssize)length);
    keep(context, path, sum, length);
}

void digest_add_open_file(Context *context, const char *path, int descriptor)
{
    if (!context->keeps_digests)
        return;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar buffer[1 << 16];
    off_t size = 0;
    ssize_t count;
    for (; (count = TEMP_FAILURE_RETRY(pread(descriptor, buffer, sizeof buffer, size))) > 0; size += count)
        g_checksum_update(sum, buffer, count);
    if (count < 0)
        report_file(context, DIAG_UNREADABLE, path, "cannot read the file: %s", strerror(errno));
    else
        keep(context, path, sum, (uint64_t)size);
}
