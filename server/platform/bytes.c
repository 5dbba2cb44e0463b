#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memrchr(). */
#include "server/platform/platform.h"

#include <string.h>

const char *platform_find_last(const char *bytes, char byte, size_t size)
{
#ifdef __linux__
    return memrchr(bytes, byte, size);
#else
    while (size--) {
        if (bytes[size] == byte)
            return bytes + size;
    }
    return NULL;
#endif
}
