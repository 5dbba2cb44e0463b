/* The result of a study, rendered for people. Needs neither the game nor the request. */
#ifndef PROTO_REPORT_REPORT_H
#define PROTO_REPORT_REPORT_H

#include "proto/writer.h"

/* What draws the charts of a page in the browser. */
struct chart_program {
    const char *script;
    const char *digest; /* The script's SHA-256, in base 64. */
    const char *style;
};

/* Each appends to `out`. */
void report_text(struct writer *out, json_t *result); /* For a terminal. */
void report_csv(struct writer *out, json_t *result);
void report_blocks(struct writer *out, json_t *result); /* Its lines, tables and charts as JSON. */
/* One page that needs no other file. With no `charts`, it has only the text and the tables. */
void report_html(struct writer *out, json_t *result, const struct chart_program *charts);

/* For a terminal, only the errors and notices, which CSV has no place for. */
void report_findings(struct writer *out, json_t *result);

#endif
