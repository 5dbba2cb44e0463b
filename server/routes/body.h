/* The JSON of a request. */
#ifndef SERVER_ROUTES_BODY_H
#define SERVER_ROUTES_BODY_H

#include "proto/reader.h"
#include "server/routes/routes.h"

/* A body is parsed into a pool that is freed in one go, and a large one on another thread. */
struct parsing {
    bool done;
    struct arena pool;
    size_t pooled; /* Bytes. */
};

/* Call it before any thread uses jansson. */
void body_enable_pools(void);

/*
 * Sets the call's `body`, if its route takes one, and then returns REPLY_OK. Nothing may change the
 * tree, or keep a reference to a part of it once body_release() has run.
 */
enum reply body_read(struct call *call);
void body_release(struct call *call);

/* An ordinary tree, or NULL with a problem. Any thread may call it. */
json_t *body_parse(const struct writer *body, const struct limits *limits, struct problem *problem);

#endif
