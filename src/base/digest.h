// The SHA-256 of each input as it is read, for a job that must record what its result rests on. These do
// nothing unless the context has `keeps_digests`.
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/context.h"

struct Digest {
    const char *path, *sha256;
    uint64_t size;
};

void digest_add(Context *context, const char *path, const char *bytes, size_t length);

// Of a regular file, whose offset is left alone. A failure to read it is a fatal finding.
void digest_add_open_file(Context *context, const char *path, int descriptor);

#endif
