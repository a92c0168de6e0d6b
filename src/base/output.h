// Writing files so that a failure or a kill leaves the old contents or the new, and never a part.
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/source.h"

// Such a file is written by hand, and is refused as an output.
#define OVERRIDES_SUFFIX ".overrides.ccl"

// Writes a file, making its folder if need be. One that exists with other contents is replaced only if
// `may_replace`; one that is among the context's sources, never. Reports a failure and returns false.
bool output_write(Context *context, const char *path, const char *text, size_t length, bool may_replace);

// Removes what an earlier job wrote, if it is there and is not one of the context's sources. Reports a
// failure.
void output_remove(Context *context, const char *path);

// Reports it, and returns false, if the path is that of one of the context's sources.
bool output_spares_sources(Context *context, const char *path);

// Makes a file that is not among the context's sources as safe as they are.
void output_protect(Context *context, const char *path);

// False, with errno set, if not all could be written.
bool write_all(int descriptor, Bytes bytes);

#endif
