/* `fray open`: a private server on this computer, and a browser that is let into it. */
#include "server/base/folders.h"
#include "server/cli/flags.h"
#include "server/platform/platform.h"
#include "server/serve.h"
#include "server/web/keys.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* While it is free, bookmarks and open tabs find the workbench again after a restart. */
enum { USUAL_PORT = 8470 };

struct opening {
    struct serve_flags flags;
    struct workbench workbench;
    char home[PATH_MAX], database[PATH_MAX];
    char folder[PATH_MAX]; /* Of the game to show, or empty. */
    bool wants_browser;
    bool listened;
};

/* The fragment of a URL is never sent to a server, and so is in no log. */
static void write_link(struct writer *link, const char *url, const char *key, const char *folder)
{
    link->size = 0;
    write_format(link, "%s/#/?key=%s%s", url, key, *folder ? "&open=" : "");
    for (const unsigned char *at = (const unsigned char *)folder; *at; at++)
        write_format(link, isalnum(*at) || strchr("/-_", *at) ? "%c" : "%%%02X", *at);
}

static void invite(const struct opening *opening, const char *url, const char *token)
{
    struct writer link = { 0 };
    char ticket[TOKEN_SIZE];

    write_link(&link, url, token, opening->folder);
    printf("The workbench is at this link, which is for you alone:\n  %s\n", writer_text(&link));
    if (opening->wants_browser && ticket_issue(opening->home, ticket)) {
        write_link(&link, url, ticket, opening->folder);
        if (!platform_open_browser(writer_text(&link)))
            printf("No browser could be started, so please open the link yourself.\n");
    }
    if (opening->listened)
        printf("Keep this window open while you work. Ctrl-C stops fray.\n");
    fflush(stdout);
    text_release(&link);
}

static void on_listening(struct serve_flags *flags, const char *url)
{
    struct opening *opening = CONTAINER_OF(flags, struct opening, flags);

    opening->listened = true;
    address_publish(opening->home, url, opening->workbench.token);
    invite(opening, url, opening->workbench.token);
}

/* A workbench that is running holds the database. A second double click then leads to that one. */
static bool join_running(const struct opening *opening, struct problem *problem)
{
    json_t *address = problem->kind == PROBLEM_STORAGE ? address_find(opening->home) : NULL;

    if (!address)
        return false;
    *problem = (struct problem){ 0 };
    invite(opening, json_string_value(json_object_get(address, "url")),
           json_string_value(json_object_get(address, "token")));
    json_decref(address);
    return true;
}

static bool find_game(struct opening *opening, struct arguments *args)
{
    if (args->operand_count > 1)
        return problem_raise(&args->problem, PROBLEM_INVALID,
                             "name one project; put quotes around a path that has spaces");
    if (!args->operand_count)
        return true;
    /* Reading a folder that holds no game gives the cause. */
    if (folder_locate(opening->folder, args->operands[0], &args->problem) &&
        !source_is_in(opening->folder))
        json_decref(source_read(opening->folder, &args->problem));
    return !args->problem.kind;
}

static bool find_home(struct opening *opening, struct problem *problem)
{
    return (platform_user_folder(opening->home, USER_STATE) &&
            user_file(opening->database, USER_STATE, "workbench.db")) ||
           problem_raise(problem, PROBLEM_NOT_FOUND, "there is no home folder to keep results in");
}

static bool serve_on(int port, struct serve_flags *flags, struct problem *problem)
{
    uv_ip4_addr("127.0.0.1", port, (struct sockaddr_in *)&flags->address);
    return serve(flags, problem);
}

static bool run(struct opening *opening, struct arguments *args)
{
    struct serve_flags *flags = &opening->flags;
    int port = option_count(args, "--port");

    *flags = (struct serve_flags){
        .options = { .database = opening->database,
                     .limits = &flags->limits,
                     .workbench = &opening->workbench,
                     .run_uploaded_scripts = true },
        .limits = default_limits,
        .listen = "that port",
        .on_listening = on_listening,
    };
    /* Rating a whole game by its scripts can take hours, and holds up nobody else. */
    flags->limits.keep_seconds = flags->limits.job_seconds = INT32_MAX;
    opening->workbench.home = opening->home;
    secret_token(opening->workbench.token);
    write_raw(&flags->options.access.tokens, opening->workbench.token, TOKEN_SIZE);
    bool served = serve_on(port ? port : USUAL_PORT, flags, &args->problem);

    if (!port && !opening->listened && args->problem.kind == PROBLEM_BUSY) {
        args->problem = (struct problem){ 0 };
        served = serve_on(0, flags, &args->problem);
    }
    if (opening->listened)
        address_withdraw(opening->home);
    workbench_close(&opening->workbench);
    text_release(&flags->options.access.tokens);
    return served || (!opening->listened && join_running(opening, &args->problem));
}

int cli_open(struct arguments *args)
{
    struct opening opening = { .wants_browser = !option_text(args, "--no-browser") };

    if (!find_game(&opening, args) || !find_home(&opening, &args->problem))
        return EXIT_FAILURE;
    return run(&opening, args) ? EXIT_SUCCESS : EXIT_FAILURE;
}
