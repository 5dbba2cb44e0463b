/* From the flags of `fray serve` to a server's options. */
#include "server/serve.h"

#include "server/base/folders.h"
#include "server/cli/flags.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LAST_PORT = 65535, LOOPBACK_NET = 127 };

void print_limits(void)
{
#define X(name, value, bounds) \
    printf("    %-17s %9" PRIu64 "  %s\n", #name, (uint64_t)(value), bounds);
    LIMITS(X)
#undef X
}

static bool read_game(struct game_folder *game, char *text, struct problem *problem)
{
    char *sign = strchr(text, '=');

    if (!sign || !sign[1])
        return problem_raise(problem, PROBLEM_INVALID,
                             "--game takes NAME=DIR, such as demo=examples/rpgmaker, not \"%s\"",
                             text);
    *sign = '\0';
    *game = (struct game_folder){ text, sign + 1 };
    return true;
}

static bool check_origin(const char *origin, struct problem *problem)
{
    const char *host = strstr(origin, "://");

    return strcmp(origin, "*") == 0 || strcmp(origin, "null") == 0 ||
           (host && host[3] && !strchr(host + 3, '/')) ||
           problem_raise(problem, PROBLEM_INVALID,
                         "--allow-origin takes an origin with no path, such as "
                         "http://localhost:3000, not \"%s\"",
                         origin);
}

static bool check_node(const char *node, struct problem *problem)
{
    size_t length = strspn(node, "abcdefghijklmnopqrstuvwxyz0123456789");

    return (length && length <= NODE_LENGTH && !node[length]) ||
           problem_raise(problem, PROBLEM_INVALID,
                         "--node takes 1 to %d lower-case letters and digits", NODE_LENGTH);
}

static bool resolve(struct serve_flags *flags, struct arena *arena, struct problem *problem)
{
    struct addrinfo hints = { .ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV };
    uv_getaddrinfo_t found;
    char *host = arena_text(arena, flags->listen);
    char *colon = strrchr(host, ':');
    const char *port = colon ? colon + 1 : "";

    if (!colon || colon == host || !*port || port[strspn(port, "0123456789")] ||
        strtoul(port, NULL, 10) > LAST_PORT)
        return problem_raise(problem, PROBLEM_INVALID,
                             "--listen takes HOST:PORT, such as " DEFAULT_LISTEN ", not \"%s\"",
                             flags->listen);
    *colon = '\0';
    if (*host == '[' && colon[-1] == ']') {
        host++;
        colon[-1] = '\0';
    }
    int error = uv_getaddrinfo(uv_default_loop(), &found, NULL, host, port, &hints);

    if (error)
        return problem_raise(problem, PROBLEM_INVALID, "--listen %s: %s", flags->listen,
                             uv_strerror(error));
    memcpy(&flags->address, found.addrinfo->ai_addr, found.addrinfo->ai_addrlen);
    uv_freeaddrinfo(found.addrinfo);
    return true;
}

static bool is_loopback(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == LOOPBACK_NET;
}

static bool check_exposure(const struct serve_flags *flags, struct problem *problem)
{
    const struct access *access = &flags->options.access;

    return is_loopback(&flags->address) || access->tokens.size || access->any_host ||
           problem_raise(problem, PROBLEM_INVALID,
                         "other machines can reach %s: give --tokens FILE, or --no-auth to let "
                         "anyone in",
                         flags->listen);
}

/* A folder that cannot be made fails the opening. */
static bool find_default_database(struct serve_flags *flags, struct arena *arena,
                                  struct problem *problem)
{
    char path[PATH_MAX];

    if (!user_file(path, USER_STATE, "fray.db"))
        return problem_raise(problem, PROBLEM_NOT_FOUND, "there is no home folder; give --db FILE");
    flags->options.database = arena_text(arena, path);
    return true;
}

/* The texts of a flag that may be repeated, ending in NULL. */
static char **texts_of(const struct arguments *args, const char *name, struct arena *arena)
{
    json_t *list = json_object_get(args->options, name);
    char **texts = (char **)arena_new(arena, json_array_size(list) + 1, sizeof *texts);

    for (size_t i = 0; i < json_array_size(list); i++)
        texts[i] = arena_text(arena, json_string_value(json_array_get(list, i)));
    return texts;
}

static bool read_lists(struct arguments *args, struct serve_flags *flags, struct arena *arena)
{
    size_t count = json_array_size(json_object_get(args->options, "--game"));
    struct game_folder *games = arena_new(arena, count, sizeof *games);
    struct server_options *options = &flags->options;

    options->games = games;
    options->access.origins = (const char **)texts_of(args, "--allow-origin", arena);
    for (char **text = texts_of(args, "--game", arena); *text; text++)
        read_game(&games[options->game_count++], *text, &args->problem);
    for (char **text = texts_of(args, "--tokens", arena); *text; text++)
        access_read_tokens(&options->access, *text, &args->problem);
    for (char **text = texts_of(args, "--limit", arena); *text; text++)
        limits_set(&flags->limits, *text, &args->problem);
    for (const char *const *origin = options->access.origins; *origin; origin++)
        check_origin(*origin, &args->problem);
    return !args->problem.kind;
}

int cli_serve(struct arguments *args)
{
    struct problem *problem = &args->problem;
    struct arena arena = { 0 };
    struct serve_flags flags = {
        .options = { .database = option_text(args, "--db"),
                     .node = option_text(args, "--node"),
                     .limits = &flags.limits,
                     .access.any_host = option_text(args, "--no-auth") != NULL,
                     .run_uploaded_scripts = option_text(args, "--run-uploaded-scripts") != NULL },
        .limits = default_limits,
        .listen = option_text(args, "--listen") ? option_text(args, "--listen") : DEFAULT_LISTEN,
    };
    int status = EXIT_USAGE;

    if (read_lists(args, &flags, &arena) &&
        (!flags.options.node || check_node(flags.options.node, problem)) &&
        resolve(&flags, &arena, problem) && check_exposure(&flags, problem) &&
        (flags.options.database || find_default_database(&flags, &arena, problem)))
        status = serve(&flags, problem) ? EXIT_SUCCESS : EXIT_FAILURE;
    text_release(&flags.options.access.tokens);
    arena_release(&arena);
    return status;
}
