/* Who may ask: bearer tokens, and the web pages that a browser may ask for. */
#ifndef SERVER_ROUTES_ACCESS_H
#define SERVER_ROUTES_ACCESS_H

#include "server/http/http.h"

struct access {
    struct writer tokens;       /* Strings, each ending in NUL. With none, none is needed. */
    const char *const *origins; /* Ends in NULL; may be NULL. "*" allows all. */
    bool any_host;              /* The operator has chosen to serve the network without tokens. */
};

/* One token a line; empty lines and those that start with '#' are skipped. */
bool access_read_tokens(struct access *access, const char *path, struct problem *problem);

/* Refuses a page that is not allowed, and adds the CORS headers for one that is. */
bool access_admit_page(const struct access *access, struct exchange *exchange);
void access_answer_preflight(struct exchange *exchange);

/* Sets `client` to a number that stands for the token, or to 0 if none is needed. */
bool access_admit_client(const struct access *access, struct exchange *exchange, uint64_t *client);

#endif
