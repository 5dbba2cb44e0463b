/* The process around a server: its signals, its port, and what it prints. */
#ifndef SERVER_SERVE_H
#define SERVER_SERVE_H

#include "server/server.h"

struct serve_flags {
    struct server_options options;
    struct limits limits;
    const char *listen; /* The address as it was typed. */
    struct sockaddr_storage address;
    void (*on_listening)(struct serve_flags *flags, const char *url); /* Optional. */
};

/* Serves until a signal asks it to stop. */
bool serve(struct serve_flags *flags, struct problem *problem);

#endif
