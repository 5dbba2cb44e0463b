/* What the files of the HTTP layer share. */
#ifndef SERVER_HTTP_CONNECTION_H
#define SERVER_HTTP_CONNECTION_H

#include "server/http/http.h"

enum connection_phase {
    CONNECTION_IDLE,
    CONNECTION_HEAD,
    CONNECTION_BODY,
    CONNECTION_HANDLING,
    CONNECTION_STREAMING,
    CONNECTION_ENDING, /* Its last bytes are on their way; what it still receives is discarded. */
};

struct connection {
    uv_tcp_t socket;
    struct http *http;
    struct connection *prev, *next;
    int holds; /* By the open socket, by an unanswered exchange and by each waiting turn. */
    enum connection_phase phase;
    uint64_t deadline; /* Of the phase, in the loop's time. */
    bool keep_alive, parsing, peer_finished, shut_down;

    llhttp_t parser;
    struct exchange *exchange;
    /* Strings, each ending in NUL: the target, then the name and the value of each header. */
    struct writer head;
    struct writer query; /* Likewise each name and value, decoded. */
    uint64_t body_limit;
    struct writer backlog; /* Received behind a request that is not answered yet. */
    struct waiter backlog_turn;

    struct writer output;  /* Not yet offered to the socket. */
    struct writer sending; /* What the socket could not take at once. */
    struct waiter flush_turn;
    uv_write_t write;
    uv_shutdown_t shutdown;
    size_t unsent; /* At the last look, and the time by which it must have fallen. */
    uint64_t unsent_deadline;
};

/* A connection whose socket is yet to be accepted or opened. */
struct connection *connection_new(struct http *http);
void connection_start(struct connection *connection);
/* Moves to a phase, and starts its deadline. */
void connection_enter(struct connection *connection, enum connection_phase phase);
/* Offers the output to the socket, and goes on with whatever waited for that. */
void connection_flush(struct connection *connection);
/* Once the buffers are over their limit, a client that reads nothing gets no grace. */
void connection_check_deadlines(struct connection *connection);
void connection_close(struct connection *connection);
void connection_release(struct connection *connection);

void request_open_parser(struct connection *connection);
/* Parses up to the end of one request. Returns the bytes used; `ready` says to handle it now. */
size_t request_parse(struct connection *connection, const char *bytes, size_t size, bool *ready);
/* Empties the exchange for the next request. */
void request_reset(struct connection *connection);

#endif
