/* How a problem is told to a client and to the operator. */
#ifndef SERVER_BASE_ERRORS_H
#define SERVER_BASE_ERRORS_H

#include "proto/problem.h"
#include "proto/writer.h"

/* Writes the status, the code, the detail and the place into an open object. */
void error_write_members(struct writer *writer, const struct problem *problem);

/* Makes the problem's file relative to `folder`: the server's paths are no client's business. */
void error_hide_folder(struct problem *problem, const char *folder);

/* One line of JSON on standard error. `during` names a route or a task, never a secret id. */
void error_log(const char *during, const struct problem *problem);

/* Says that memory has run out, and exits with status 1. It allocates nothing. */
_Noreturn void error_exit_for_memory(void);

#endif
