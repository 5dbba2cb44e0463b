/* The result of a study, rendered for people. Needs neither the game nor the request. */
#ifndef PROTO_REPORT_REPORT_H
#define PROTO_REPORT_REPORT_H

#include "proto/writer.h"

/* Each appends to `out`. */
void report_text(struct writer *out, json_t *result); /* For a terminal. */
void report_csv(struct writer *out, json_t *result);
void report_html(struct writer *out, json_t *result); /* One page, with no script or link. */

/* For a terminal, only the errors and notices, which CSV has no place for. */
void report_findings(struct writer *out, json_t *result);

#endif
