/* The files that the build makes from server/web/pages, which are part of the program. */
#ifndef SERVER_WEB_ASSETS_H
#define SERVER_WEB_ASSETS_H

#include "proto/writer.h"

struct asset {
    const char *name, *content_type;
    const char *digest; /* SHA-256 in base 64, as a content security policy names a script. */
    size_t size;
    const char *bytes; /* Followed by a NUL. */
};

/* Ends with a NULL name. */
extern const struct asset assets[];

const struct asset *asset_find(const char *name);

/* As report_html(), with the program that draws the charts. */
void report_with_charts(struct writer *out, json_t *result);

#endif
