/* Server-Sent Events. A stream reads from its battle's history, so a slow one piles nothing up. */
#ifndef SERVER_ROUTES_STREAM_H
#define SERVER_ROUTES_STREAM_H

#include <stddef.h>

struct streams {
    struct stream *list;
    size_t count;
};

/* Call it once a second. It gives quiet streams a comment, so that proxies leave them open. */
void streams_keep_alive(struct streams *streams);

#endif
