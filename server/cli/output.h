/* Files that the command line writes. */
#ifndef SERVER_CLI_OUTPUT_H
#define SERVER_CLI_OUTPUT_H

#include "proto/problem.h"
#include "proto/writer.h"

/* Makes `text` the file's content. If that fails, the file keeps what it had. */
bool output_save(const char *path, const struct writer *text, struct problem *problem);
/* The same for a path that fray chose: a link there is replaced, since it could lead anywhere. */
bool output_replace(const char *path, const struct writer *text, struct problem *problem);

#endif
