/*
 * One connection to a whole server in this process. The input is what the client sends. A form
 * feed ends one write. Two marks keep a mutated input from failing early: 32 zeros stand for the id
 * in the latest Location header, and ##### for the length of a body that runs to the write's end.
 */
#include "server/server.h"
#include "tests/fuzz/fuzz.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define ID_MARK "00000000000000000000000000000000"
#define LENGTH_MARK "#####\r\n\r\n"

enum { INPUTS_FOR_EACH_SERVER = 500, PATIENCE_MS = 50, READ_SIZE = 64 * 1024 };

static const struct game_folder games[] = {
    { "demo", SOURCE_DIR "/examples/rpgmaker" },
    { "phase", SOURCE_DIR "/examples/phase" },
    { "duel", SOURCE_DIR "/examples/duel" },
};
static uv_loop_t loop;
static struct server *server;

struct client {
    int socket;
    bool at_end;
    struct writer answers;
};

static void start_server(void)
{
    struct problem problem = { 0 };
    struct limits limits = default_limits;

    /* Low enough for an input to pass them, and for no input to take long. */
    limits.header_bytes = limits.body_bytes = 2 * KIB;
    limits.policy_seconds = limits.job_seconds = limits.drain_seconds = 1;
    limits.jobs = 2;
    signal(SIGPIPE, SIG_IGN);
    server = memory_new(1, sizeof *server);
    uv_loop_init(&loop);
    server_start(server, &loop,
                 &(struct server_options){ .database = ":memory:",
                                           .games = games,
                                           .game_count = COUNT_OF(games),
                                           .limits = &limits },
                 &problem);
    fuzz_require(!problem.kind, problem.detail);
}

static void stop_server(void)
{
    server_stop(server);
    uv_run(&loop, UV_RUN_DEFAULT);
    fuzz_require(uv_loop_close(&loop) == 0, "a server that stops leaves no handle open");
    free(server);
}

static bool has_its_first_games(void)
{
    for (struct listing *game = server->service.catalog.listings; game; game = game->next) {
        if (game->uploaded)
            return false;
    }
    return server->service.catalog.count == COUNT_OF(games);
}

static void await_threads(void)
{
    if (uv_backend_timeout(&loop) != 0)
        poll(&(struct pollfd){ .fd = uv_backend_fd(&loop), .events = POLLIN }, 1, 1);
}

/* Ends what an input has left under way, for which the next one might be refused. */
static void settle(void)
{
    struct service *service = &server->service;

    for (;;) {
        for (struct job *job = service->jobs.list, *next = NULL; job; job = next) {
            next = job->next;
            job_cancel(job);
        }
        uv_run(&loop, UV_RUN_NOWAIT);
        if (!service->http.connection_count && !service->jobs.count && !service->catalog.expected &&
            !service->deferred.queue && store_is_idle(&service->store))
            return;
        await_threads();
    }
}

/* Gives the server a turn and takes what it sent. Returns whether it has more to do. */
static bool exchange(struct client *client)
{
    uv_run(&loop, UV_RUN_NOWAIT);
    ssize_t size =
        recv(client->socket, writer_reserve(&client->answers, READ_SIZE), READ_SIZE, MSG_DONTWAIT);

    client->at_end = size == 0 || (size < 0 && errno != EAGAIN);
    client->answers.size += size > 0 ? (size_t)size : 0;
    if (size > 0 || server->service.deferred.queue)
        return true;
    bool threads_are_busy = server->service.jobs.count || !store_is_idle(&server->service.store);

    if (threads_are_busy)
        await_threads();
    return threads_are_busy;
}

static void fill_in_ids(char *piece, size_t size, const char *answers)
{
    const size_t length = strlen(ID_MARK);
    const char *id = NULL;

    for (const char *at = answers; (at = strstr(at, "\r\nLocation: ")); at++) {
        if (strchr(at + 1, '\r'))
            id = strchr(at + 1, '\r') - length;
    }
    for (size_t i = 0; id && i + length <= size; i++) {
        if (!memcmp(piece + i, ID_MARK, length))
            memcpy(piece + i, id, length);
    }
}

static void fill_in_length(char *piece, size_t size)
{
    const size_t length = strlen(LENGTH_MARK);
    char digits[32];

    for (size_t i = 0; i + length <= size; i++) {
        if (!memcmp(piece + i, LENGTH_MARK, length)) {
            snprintf(digits, sizeof digits, "%05zu", size - i - length);
            memcpy(piece + i, digits, strspn(LENGTH_MARK, "#"));
        }
    }
}

/* The last answer may be cut short. */
static void require_valid_json(const char *answers)
{
    for (const char *at = answers; (at = strstr(at, "\r\n\r\n{")); at++) {
        json_error_t error;
        json_t *body = json_loads(at, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);

        fuzz_require(body || !strchr(at + error.position, '\n'), error.text);
        json_decref(body);
    }
}

static bool was_served(struct client *client)
{
    return strstr(writer_text(&client->answers), "HTTP/1.1 2");
}

static void converse(struct client *client, char *input, size_t size)
{
    uint64_t deadline = uv_hrtime() + PATIENCE_MS * NS_PER_MS;

    for (size_t start = 0, length = 0; start < size && !client->at_end; start += length + 1) {
        const char *end = memchr(input + start, '\f', size - start);

        length = end ? (size_t)(end - input) - start : size - start;
        fill_in_ids(input + start, length, writer_text(&client->answers));
        fill_in_length(input + start, length);
        send(client->socket, input + start, length, MSG_DONTWAIT);
        while (exchange(client) && uv_hrtime() < deadline)
            continue;
    }
    shutdown(client->socket, SHUT_WR);
    /* The first success is awaited however slow the machine is, so that replays are not flaky. */
    while (!client->at_end && (!was_served(client) || uv_hrtime() < deadline)) {
        if (!exchange(client) && !client->at_end)
            await_threads();
    }
}

bool fuzz_http(const char *name, const struct fuzz_input *input)
{
    static size_t inputs;
    char *copy = memory_copy(input->bytes, input->size);
    int ends[2];

    if (inputs++ % INPUTS_FOR_EACH_SERVER == 0 || !has_its_first_games()) {
        if (server)
            stop_server();
        start_server();
    }
    fuzz_require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "the server closes its sockets");
    struct client client = { .socket = ends[0] };

    fuzz_require(http_adopt(&server->service.http, ends[1]), "the server takes a socket");
    converse(&client, copy, input->size);
    close(client.socket);
    settle();
    const char *answers = writer_text(&client.answers);
    bool served = was_served(&client);

    fuzz_require(!*answers || !strncmp(answers, "HTTP/1.1 ", 9), "an answer is HTTP");
    fuzz_require(!strstr(answers, "HTTP/1.1 500 Internal Server Error\r\n"), "nothing gets a 500");
    require_valid_json(answers);
    free(client.answers.bytes);
    free(copy);
    return served;
}
