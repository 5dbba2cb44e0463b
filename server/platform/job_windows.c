#include "server/platform/job.h"

#include <windows.h>

bool platform_open_job(void **job, int process_id, int memory_mb)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = { .LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                 JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                                 JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
                                                 JOB_OBJECT_LIMIT_PROCESS_MEMORY,
                                   .ActiveProcessLimit = 1 },
        .ProcessMemoryLimit = (size_t)memory_mb << 20,
    };
    HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, (DWORD)process_id);

    if (!process)
        return false;
    *job = CreateJobObjectW(NULL, NULL);
    bool is_inside =
        *job &&
        SetInformationJobObject(*job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
        AssignProcessToJobObject(*job, process);

    CloseHandle(process);
    return is_inside;
}

void platform_close_job(void *job)
{
    if (job)
        CloseHandle(job);
}
