/* On Windows, a job limits a program's memory, lets it start no other, and ends it with fray. */
#ifndef SERVER_PLATFORM_JOB_H
#define SERVER_PLATFORM_JOB_H

#include <stdbool.h>
#include <stddef.h>

/* False if the program is not in the job, which must be closed all the same. */
bool platform_open_job(void **job, int process_id, int memory_mb);
/* Ends the program. `job` may be NULL. */
void platform_close_job(void *job);

#endif
