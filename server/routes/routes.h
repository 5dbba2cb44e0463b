/* The table of routes, and the dispatcher that makes the checks that they share. */
#ifndef SERVER_ROUTES_ROUTES_H
#define SERVER_ROUTES_ROUTES_H

#include "server/http/http.h"
#include "server/base/metrics.h"

enum { ROUTE_ROOM = 48, STATUS_CLASSES = 6 };

enum route_trait {
    ROUTE_PUBLIC = 1 << 0,     /* It needs no token. */
    ROUTE_JSON = 1 << 1,       /* Its body is parsed for it; an empty one counts as {}. */
    ROUTE_UPLOAD = 1 << 2,     /* Its body is a game. */
    ROUTE_IDEMPOTENT = 1 << 3, /* It creates something, and honours Idempotency-Key. */
    ROUTE_PARTY = 1 << 4,      /* It is about a party, not a battle. */
};

struct call;

struct route {
    llhttp_method_t method;
    const char *path; /* Each {name} stands for one segment. */
    /*
     * Writes the answer and returns its status. It returns 0 after raising a problem, or after
     * putting the call in a queue; it is then called again when the call is woken.
     */
    int (*handle)(struct call *call);
    unsigned traits;
    const char *const *query; /* The parameters that it knows, ending in NULL. */
};

/* Ends with a NULL path. */
extern const struct route routes[];

struct traffic {
    /* By route, where the end of the table stands for none, and by the status's first digit. */
    uint64_t answers[ROUTE_ROOM][STATUS_CLASSES];
    struct histogram times;
    uint64_t commands;
};

/* Its context is a struct service. */
extern const struct http_service routes_service;

#endif
