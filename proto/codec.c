/* The list of rulesets, and what is done the same way for each. */
#include "proto/codec.h"

#include "proto/attempt.h"
#include "proto/game_file.h"
#include "proto/snapshot.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Each ruleset's Makefile fragment adds X(name) to RULESETS. */
#define X(name) extern const struct codec name##_codec;
RULESETS
#undef X

#define X(name) &name##_codec,
static const struct codec *const codecs[] = { RULESETS };
#undef X

const struct codec *codec_of(const struct fray_game *game)
{
    size_t i = 0;

    while (i + 1 < COUNT_OF(codecs) && codecs[i]->rules != game->rules)
        i++;
    return codecs[i];
}

bool game_is_in_doubt(const struct fray_game *game, const struct fray_setup *setup)
{
    const struct codec *codec = codec_of(game);

    return codec->why_scripts && codec->why_scripts(game, setup, (char[REASON_SIZE]){ "" });
}

/* Among several that claim a folder, the one that its game.json names. */
static const struct codec *codec_named(const char *folder, const char *const *claimants,
                                       struct problem *problem)
{
    json_t *files = game_file_read(folder, problem);
    struct node game = node_root(json_object_get(files, GAME_FILE), GAME_FILE, problem);
    struct node ruleset = node_member(&game, "ruleset");
    size_t i = 0;

    if (!ruleset.json)
        node_fail(&ruleset, PROBLEM_MISSING_FIELD,
                  "ruleset is missing, and this could be a game of %s or of %s", claimants[0],
                  claimants[1]);
    const char *name = claimants[read_word(&ruleset, claimants)];

    json_decref(files);
    while (codecs[i]->rules->name != name)
        i++;
    return problem->kind ? NULL : codecs[i];
}

bool source_is_in(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        if (codecs[i]->claims(folder))
            return true;
    }
    return false;
}

static const struct codec *codec_claiming(const char *folder, struct problem *problem)
{
    const char *claimants[COUNT_OF(codecs) + 1] = { NULL };
    const struct codec *codec = NULL;
    struct stat status;
    const char *cause = "no game here: expected an RPG Maker project, its data folder, "
                        "or a game.json that names its ruleset";

    if (stat(folder, &status) != 0)
        cause = errno == ENOENT ? "no such folder" : strerror(errno);
    else if (!S_ISDIR(status.st_mode))
        cause = "this is a file; name the game's folder";
    for (size_t i = 0, count = 0; i < COUNT_OF(codecs); i++) {
        if (codecs[i]->claims(folder)) {
            codec = codecs[i];
            claimants[count++] = codec->rules->name;
        }
    }
    if (!codec)
        problem_raise_at(problem, PROBLEM_NOT_FOUND, folder, "", cause);
    return claimants[1] ? codec_named(folder, claimants, problem) : codec;
}

static void *make_source(void *folder, struct problem *problem)
{
    const struct codec *codec = codec_claiming(folder, problem);
    json_t *files = codec ? codec->read_folder(folder, problem) : NULL;

    return files ? json_pack("{s:s, s:o}", "ruleset", codec->rules->name, "files", files) : NULL;
}

json_t *source_read(const char *folder, struct problem *problem)
{
    return attempt(make_source, (char *)folder, problem);
}

static void *make_game(void *source, struct problem *problem)
{
    const char *names[COUNT_OF(codecs) + 1] = { NULL };
    struct node root = node_root(source, NULL, problem);
    struct node files = node_member(&root, "files");

    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        names[i] = codecs[i]->rules->name;
    /* Only the scripts back end reads "scripts". */
    read_object(&root, WORDS("ruleset", "files", "scripts"));
    int ruleset = read_word(MEMBER(&root, "ruleset"), names);

    read_object(&files, NULL);
    return node_ok(&root) ? codecs[ruleset]->load(files.json, problem) : NULL;
}

struct fray_game *source_load(json_t *source, struct problem *problem)
{
    return attempt(make_game, source, problem);
}

struct fray_game *game_open(const char *folder, struct problem *problem)
{
    json_t *source = source_read(folder, problem);
    struct fray_game *game = source ? source_load(source, problem) : NULL;

    json_decref(source);
    return game;
}

static const struct field rng_fields[] = {
    ARRAY_FIELD(struct rng, words),
    FIELD(struct rng, draws),
    END_OF_FIELDS,
};

static const struct field row_fields[] = {
    FIELD(struct row, table),
    FIELD(struct row, id),
    END_OF_FIELDS,
};

static const struct field battle_fields[] = {
    STRUCT_FIELD(struct fray_battle, rng, rng_fields),
    FIELD(struct fray_battle, time),
    FIELD(struct fray_battle, turn),
    ENUM_FIELD(struct fray_battle, outcome, outcome_words),
    FIELD(struct fray_battle, awaited),
    FIELD(struct fray_battle, seats),
    FIELD(struct fray_battle, real_time),
    FIELD(struct fray_battle, exp),
    FIELD(struct fray_battle, gold),
    FIELD(struct fray_battle, fault),
    STRUCT_FIELD(struct fray_battle, fault_row, row_fields),
    FIELD(struct fray_battle, more_notices),
    END_OF_FIELDS,
};

/* A later release may find other notices in the same game, so one is stored as what it says. */
static void save_notice(struct writer *writer, const struct notice *notice)
{
    write_open(writer, '{');
    write_text(write_key(writer, "code"), notice->code);
    write_text(write_key(writer, "message"), notice->message);
    snapshot_write(writer, row_fields, &notice->row);
    write_close(writer, '}');
}

/* Prefers the same message, and settles for the same code on the same row. */
static void restore_notice(struct fray_battle *battle, const struct node *saved)
{
    const struct fray_game *game = battle->game;
    const char *code = read_text(MEMBER(saved, "code"));
    const char *message = read_text(MEMBER(saved, "message"));
    struct row row = { 0 };
    uint32_t found = game->notice_count;

    snapshot_read(saved, row_fields, &row);
    for (uint32_t i = 0; i < game->notice_count; i++) {
        const struct notice *notice = &game->notices[i];

        if (notice->row.table == row.table && notice->row.id == row.id &&
            !strcmp(notice->code, code) &&
            (found == game->notice_count || !strcmp(notice->message, message)))
            found = i;
    }
    if (found < game->notice_count)
        battle_note(battle, found);
}

void battle_save(struct writer *writer, const struct fray_battle *battle)
{
    write_open(writer, '{');
    snapshot_write(writer, battle_fields, battle);
    write_open(write_key(writer, "notices"), '[');
    for (int i = 0; i < battle->notice_count; i++)
        save_notice(writer, &battle->game->notices[battle->notices[i]]);
    write_close(writer, ']');
    write_open(write_key(writer, "rules"), '{');
    codec_of(battle->game)->save(writer, battle);
    write_close(writer, '}');
    write_close(writer, '}');
}

static bool has_sound_fault(const struct fray_battle *battle)
{
    const struct ruleset *rules = battle->game->rules;

    if (!battle->fault && battle->outcome != FRAY_ERROR)
        return true;
    return within(battle->fault, 0, rules->fault_count - 1) && rules->faults[battle->fault] &&
           within(battle->fault_row.table, 0, TABLE_LIMIT - 1);
}

static bool check_head(const struct fray_battle *battle, const struct node *saved)
{
    bool has_seats = !(battle->seats >> battle->game->rules->seat_count) &&
                     !(battle->awaited & ~battle->seats) && !(battle->awaited && battle->outcome);

    return snapshot_require(saved, has_seats, "seats") &&
           snapshot_require(saved, battle->rng.draws <= RNG_MAX_SEED, "draws") &&
           snapshot_require(saved, within(battle->time, 0, RNG_MAX_SEED), "time") &&
           snapshot_require(saved, within(battle->turn, 0, INT32_MAX / 2), "turn") &&
           snapshot_require(saved, has_sound_fault(battle), "fault");
}

struct fray_battle *battle_restore(const struct fray_game *game, json_t *saved,
                                   struct problem *problem)
{
    struct node root = node_root(saved, NULL, problem);
    struct node notices = node_member(&root, "notices");
    struct fray_battle *battle = codec_of(game)->restore(game, MEMBER(&root, "rules"));

    if (!battle)
        return NULL;
    snapshot_read(&root, battle_fields, battle);
    EACH_ITEM(notice, &notices)
        restore_notice(battle, &notice);
    if (node_ok(&root) && check_head(battle, &root) &&
        codec_of(game)->check_snapshot(battle, MEMBER(&root, "rules")))
        return battle;
    free(battle);
    return NULL;
}
