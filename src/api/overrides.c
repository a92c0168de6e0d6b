// The hand-written statements that go with a model.
#include "api/job.h"

static const char SUFFIX[] = ".overrides.ccl";

bool a2c_is_overrides_path(const char *path)
{
    const size_t length = strlen(path);
    return length >= strlen(SUFFIX) && g_ascii_strcasecmp(path + length - strlen(SUFFIX), SUFFIX) == 0;
}
