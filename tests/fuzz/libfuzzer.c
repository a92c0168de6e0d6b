// libFuzzer's entry, for the target that FUZZ_TARGET names.
#include "targets.h"

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const char *fault = fuzz_try(g_getenv("FUZZ_TARGET"), (const char *)bytes, length);
    if (fault) {
        g_printerr("SUMMARY: %s\n", fault);
        abort();
    }
    return 0;
}
