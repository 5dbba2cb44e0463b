#include "server/serve.h"

#include "server/cli/command.h"
#include "server/text.h"

#include <getopt.h>
#include <inttypes.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_LISTEN "127.0.0.1:8080"

static struct arena arena;
static bool help;

enum { LAST_PORT = 65535 };

static void serve_flags_print_help(void)
{
    puts("Usage: fray serve [FLAG]...\n"
         "Serves battles, parties and studies over HTTP.\n"
         "\n"
         "  --game NAME=DIR        serve the game in DIR as NAME; may be repeated\n"
         "  --listen HOST:PORT     default " DEFAULT_LISTEN "; port 0 takes a free one\n"
         "  --db FILE              default ~/.local/state/fray/fray.db; :memory: stores nothing\n"
         "  --tokens FILE          require one of these bearer tokens, one a line\n"
         "  --no-auth              listen beyond loopback without tokens\n"
         "  --allow-origin ORIGIN  serve web pages of this origin; may be repeated\n"
         "  --node NAME            start ids with NAME-, for a proxy to route by\n"
         "  --limit NAME=VALUE     change one of these limits; may be repeated:\n");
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

static bool resolve(struct serve_flags *flags, struct problem *problem)
{
    struct addrinfo hints = { .ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV };
    struct addrinfo *found = NULL;
    char *host = arena_text(&arena, flags->listen);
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
    int error = getaddrinfo(host, port, &hints, &found);

    if (error)
        return problem_raise(problem, PROBLEM_INVALID, "--listen %s: %s", flags->listen,
                             gai_strerror(error));
    memcpy(&flags->address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

static bool is_loopback(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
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

/* By the XDG Base Directory Specification. A folder that cannot be made fails the opening. */
static bool find_default_database(struct serve_flags *flags, struct problem *problem)
{
    const char *state = getenv("XDG_STATE_HOME");
    char home[PATH_MAX];
    struct writer path = { 0 };

    if (state && *state == '/')
        write_format(&path, "%s/fray/fray.db", state);
    else if (uv_os_homedir(home, &(size_t){ sizeof home }) == 0)
        write_format(&path, "%s/.local/state/fray/fray.db", home);
    else
        return problem_raise(problem, PROBLEM_NOT_FOUND, "there is no home folder; give --db FILE");
    for (char *slash = strchr(path.bytes + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path.bytes, 0700);
        *slash = '/';
    }
    flags->options.database = arena_text(&arena, path.bytes);
    text_release(&path);
    return true;
}

static void read_each(struct serve_flags *flags, int argc, char **argv, struct problem *problem)
{
    static const struct option known[] = {
        { "game", required_argument, NULL, 'g' }, { "listen", required_argument, NULL, 'l' },
        { "db", required_argument, NULL, 'd' },   { "tokens", required_argument, NULL, 't' },
        { "no-auth", no_argument, NULL, 'a' },    { "allow-origin", required_argument, NULL, 'o' },
        { "node", required_argument, NULL, 'n' }, { "limit", required_argument, NULL, 'm' },
        { "help", no_argument, NULL, 'h' },       { 0 },
    };
    struct server_options *options = &flags->options;
    struct game_folder *games = arena_new(&arena, (size_t)argc, sizeof *games);
    const char **origins = arena_new(&arena, (size_t)argc, sizeof *origins);

    options->games = games;
    options->access.origins = origins;
    optind = 0;
    for (int flag = 0;
         !problem->kind && (flag = getopt_long(argc, argv, ":h", known, NULL)) >= 0;) {
        switch (flag) {
        case 'g':
            read_game(&games[options->game_count++], arena_text(&arena, optarg), problem);
            break;
        case 'l':
            flags->listen = optarg;
            break;
        case 'd':
            options->database = optarg;
            break;
        case 't':
            access_read_tokens(&options->access, optarg, problem);
            break;
        case 'a':
            options->access.any_host = true;
            break;
        case 'o':
            check_origin(*origins++ = optarg, problem);
            break;
        case 'n':
            check_node(options->node = optarg, problem);
            break;
        case 'm':
            limits_set(&flags->limits, optarg, problem);
            break;
        case 'h':
            help = true;
            break;
        default:
            problem_raise(problem, PROBLEM_INVALID, "%s %s; see fray serve --help",
                          argv[optind - 1], flag == ':' ? "needs a value" : "is not a flag");
        }
    }
    if (optind < argc)
        problem_raise(problem, PROBLEM_INVALID, "%s is not a flag; see fray serve --help",
                      argv[optind]);
}

static bool serve_flags_read(struct serve_flags *flags, int argc, char **argv,
                             struct problem *problem)
{
    *flags = (struct serve_flags){
        .options.limits = &flags->limits,
        .limits = default_limits,
        .listen = DEFAULT_LISTEN,
    };
    read_each(flags, argc, argv, problem);
    if (problem->kind || help)
        return !problem->kind;
    return resolve(flags, problem) && check_exposure(flags, problem) &&
           (flags->options.database || find_default_database(flags, problem));
}

static void serve_flags_release(struct serve_flags *flags)
{
    text_release(&flags->options.access.tokens);
    arena_release(&arena);
}

int serve_command(int argc, char **argv)
{
    struct serve_flags flags;
    struct problem problem = { 0 };
    int status = EXIT_SUCCESS;

    if (!serve_flags_read(&flags, argc, argv, &problem))
        status = EXIT_USAGE;
    else if (help)
        serve_flags_print_help();
    else if (!serve(&flags, &problem))
        status = EXIT_FAILURE;
    if (problem.kind)
        fprintf(stderr, "fray: %s\n", problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
    serve_flags_release(&flags);
    return status;
}
