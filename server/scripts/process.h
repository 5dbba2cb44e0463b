/* A child process that is spoken to in lines. It has its own loop, so any thread may use it. */
#ifndef SERVER_SCRIPTS_PROCESS_H
#define SERVER_SCRIPTS_PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROCESS_LINE_LIMIT = 64 << 20 };

enum process_status {
    PROCESS_ANSWERED,
    PROCESS_ENDED,
    PROCESS_LATE,
    PROCESS_TOO_LONG, /* Its line is over the limit. */
    PROCESS_STOPPED,
};

struct process;

/* Both lists end in NULL. Without `environment` it gets fray's. Returns 0 or an error of libuv. */
int process_start(struct process **started, const char **arguments, const char **environment);
/* Where the system has jobs, puts it in one (see platform/job.h). False if that fails. */
bool process_limit(struct process *process, int memory_mb);
/* Kills it. */
void process_free(struct process *process);

/*
 * Sends some bytes and waits for a line, until `stop` is set or until `deadline`, in ns of
 * uv_hrtime(). After any other status than PROCESS_ANSWERED the process can only be freed.
 */
enum process_status process_exchange(struct process *process, const char *bytes, size_t size,
                                     uint64_t deadline, const atomic_bool *stop);
/* The answer, without its newline. It lasts until the next exchange. */
const char *process_line(const struct process *process, size_t *size);

#endif
