#include "server/serve.h"

#include "server/platform/platform.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { SPARE_FILES = 64 };

static const int stop_signals[] = { PLATFORM_STOP_SIGNALS };

struct process {
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    struct server server;
};

/* Keeps the connections within the files that the process may open, so that it can refuse more. */
static void fit_connections(struct limits *limits)
{
    uint64_t files = platform_raise_file_limit();

    if (files > 2 * SPARE_FILES && limits->connections > files - SPARE_FILES)
        limits->connections = files - SPARE_FILES;
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    (void)number;
    server_stop(&CONTAINER_OF(handle->loop, struct process, loop)->server);
}

static void catch_signals(struct process *process)
{
    platform_survive_failed_writes();
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&process->loop, &process->signals[i]);
        uv_signal_start(&process->signals[i], on_stop_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&process->signals[i]);
    }
}

static void listen_and_say_so(struct server *server, struct serve_flags *flags,
                              struct problem *problem)
{
    struct sockaddr_storage *address = &flags->address;
    char host[INET6_ADDRSTRLEN];
    char url[INET6_ADDRSTRLEN + sizeof "http://[]:65535"];
    int error = http_listen(&server->service.http, address);

    if (error) {
        problem_raise(problem, PROBLEM_BUSY, "cannot listen on %s: %s", flags->listen,
                      uv_strerror(error));
        server_stop(server);
        return;
    }
    uv_ip_name((struct sockaddr *)address, host, sizeof host);
    if (address->ss_family == AF_INET6)
        snprintf(url, sizeof url, "http://[%s]:%d", host,
                 ntohs(((struct sockaddr_in6 *)address)->sin6_port));
    else
        snprintf(url, sizeof url, "http://%s:%d", host,
                 ntohs(((struct sockaddr_in *)address)->sin_port));
    printf("listening on %s\n", url);
    if (flags->on_listening)
        flags->on_listening(flags, url);
    fflush(stdout);
}

bool serve(struct serve_flags *flags, struct problem *problem)
{
    struct process *process = memory_new(1, sizeof *process);
    uv_loop_t *loop = &process->loop;

    if (uv_loop_init(loop) != 0)
        abort();
    fit_connections(&flags->limits);
    catch_signals(process);
    if (server_start(&process->server, loop, &flags->options, problem))
        listen_and_say_so(&process->server, flags, problem);
    uv_run(loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&process->signals[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    if (uv_loop_close(loop) != 0) {
        uv_print_all_handles(loop, stderr);
        problem_raise(problem, PROBLEM_INTERNAL, "a handle was left open");
    }
    free(process);
    return !problem->kind;
}
