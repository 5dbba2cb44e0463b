/* For systems without job objects. A worker ends there when its input does. */
#include "server/platform/job.h"

bool platform_open_job(void **job, int process_id, int memory_mb)
{
    (void)process_id;
    (void)memory_mb;
    *job = NULL;
    return true;
}

void platform_close_job(void *job)
{
    (void)job;
}
