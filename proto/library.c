#include "proto/fray-json.h"

#include "proto/attempt.h"
#include "proto/codec.h"
#include "proto/files.h"

#include <stdio.h>

static void report(const struct problem *problem, char *error, size_t error_size)
{
    char text[PROBLEM_TEXT_SIZE];

    snprintf(error, error_size, "%s", problem_text(problem, text));
}

struct fray_game *fray_game_open(const char *folder, char *error, size_t error_size)
{
    struct problem problem = { 0 };
    struct fray_game *game = game_open(folder, &problem);

    report(&problem, error, error_size);
    return game;
}

struct setup_text {
    const struct fray_game *game;
    const char *json;
};

static void *make_setup(void *input, struct problem *problem)
{
    const struct setup_text *text = input;
    struct node root =
        node_root(parse_json(text->json, strlen(text->json), JSON_REJECT_DUPLICATES, NULL, problem),
                  NULL, problem);
    struct fray_setup *setup = NULL;

    if (node_ok(&root))
        setup = codec_of(text->game)->read_setup(text->game, &root, &(struct setup_context){ 0 });
    json_decref(root.json);
    return setup;
}

struct fray_setup *fray_setup_parse(const struct fray_game *game, const char *json, char *error,
                                    size_t error_size)
{
    struct problem problem = { 0 };
    struct fray_setup *setup = attempt(make_setup, &(struct setup_text){ game, json }, &problem);

    report(&problem, error, error_size);
    return setup;
}

struct battle_view {
    const struct fray_battle *battle;
    struct view view;
};

static void *make_state(void *input, struct problem *problem)
{
    const struct battle_view *shown = input;
    struct writer writer = { 0 };

    (void)problem;
    write_open(&writer, '{');
    write_state(&writer, shown->battle, &shown->view);
    write_close(&writer, '}');
    writer_text(&writer);
    return writer.bytes;
}

char *fray_battle_state(const struct fray_battle *battle, int seat)
{
    return attempt(make_state, &(struct battle_view){ battle, { .seat = seat } },
                   &(struct problem){ 0 });
}
