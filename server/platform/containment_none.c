/* For systems on which fray uses only the guards of Node.js itself. */
#include "server/platform/containment.h"

size_t platform_contain_command(const char **arguments, const char *memory_mb)
{
    (void)arguments;
    (void)memory_mb;
    return 0;
}

void platform_become_contained(int argc, char **argv)
{
    (void)argc;
    (void)argv;
}

bool platform_can_hide_files(void)
{
    return false;
}
