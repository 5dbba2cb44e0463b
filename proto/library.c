#include "proto/fray-json.h"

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

struct fray_setup *fray_setup_parse(const struct fray_game *game, const char *json, char *error,
                                    size_t error_size)
{
    struct problem problem = { 0 };
    struct node root = node_root(
        parse_json(json, strlen(json), JSON_REJECT_DUPLICATES, NULL, &problem), NULL, &problem);
    struct fray_setup *setup = NULL;

    if (node_ok(&root))
        setup = codec_of(game)->read_setup(game, &root, &(struct setup_context){ 0 });
    json_decref(root.json);
    report(&problem, error, error_size);
    return setup;
}

char *fray_battle_state(const struct fray_battle *battle, int seat)
{
    struct writer writer = { 0 };

    write_open(&writer, '{');
    write_state(&writer, battle, &(struct view){ .seat = seat });
    write_close(&writer, '}');
    writer_text(&writer);
    return writer.bytes;
}
