/* The command line of `fray serve`. */
#ifndef SERVER_FLAGS_H
#define SERVER_FLAGS_H

#include "server/server.h"

struct serve_flags {
    struct server_options options;
    struct limits limits;
    const char *listen;
    struct sockaddr_storage address;
    bool help;
    struct arena arena;
};

/* Release the flags whatever it returns. */
bool serve_flags_read(struct serve_flags *flags, int argc, char **argv, struct problem *problem);
void serve_flags_release(struct serve_flags *flags);
void serve_flags_print_help(void);

#endif
