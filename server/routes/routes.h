/* The table of routes, and the dispatcher that makes the checks that they share. */
#ifndef SERVER_ROUTES_ROUTES_H
#define SERVER_ROUTES_ROUTES_H

#include "server/base/metrics.h"
#include "server/http/http.h"

enum { ROUTE_ROOM = 64, STATUS_CLASSES = 6 };

enum route_trait {
    ROUTE_PUBLIC = 1 << 0,     /* It needs no token. */
    ROUTE_JSON = 1 << 1,       /* Its body is parsed for it; an empty one counts as {}. */
    ROUTE_UPLOAD = 1 << 2,     /* Its body is a game. */
    ROUTE_IDEMPOTENT = 1 << 3, /* It creates something, and honours Idempotency-Key. */
    ROUTE_PARTY = 1 << 4,      /* It is about a party, not a battle. */
    ROUTE_PRIVATE = 1 << 5,    /* Only `fray open` has it. */
};

/* What became of a call. From REPLY_OK on, its answer is written and the value is the status. */
enum reply {
    REPLY_FAILED,    /* A problem has been raised. */
    REPLY_WAITING,   /* It is in a queue; once it is woken, the same function is called again. */
    REPLY_STREAMING, /* A stream has taken over the connection. */
    REPLY_OK = 200,
    REPLY_CREATED = 201,
    REPLY_ACCEPTED = 202,
    REPLY_NO_CONTENT = 204,
};

/* As problem_raise(), for `return REFUSE(...)`. */
#define REFUSE(...) (problem_raise(__VA_ARGS__), REPLY_FAILED)

struct call;

struct route {
    llhttp_method_t method;
    const char *path; /* Each {name} stands for one segment. */
    enum reply (*handle)(struct call *call);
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
