/* How a problem is told to a client and to the operator. */
#ifndef SERVER_ERRORS_H
#define SERVER_ERRORS_H

#include "proto/problem.h"
#include "proto/writer.h"

/* Writes an RFC 9457 object. */
void error_write(struct writer *writer, const struct problem *problem);

/* Makes the problem's file relative to `folder`: the server's paths are no client's business. */
void error_hide_folder(struct problem *problem, const char *folder);

/* One line of JSON on standard error. `during` names a route or a task, never a secret id. */
void error_log(const char *during, const struct problem *problem);

#endif
