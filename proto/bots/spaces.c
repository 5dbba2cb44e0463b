#include "proto/bots/spaces.h"

#include "proto/attempt.h"
#include "proto/fray-bot.h"
#include "proto/writer.h"

#define X(name) extern const struct action_codec name##_actions;
RULESETS
#undef X

#define X(name) &name##_actions,
static const struct action_codec *const codecs[] = { RULESETS };
#undef X

static int32_t id_count(const struct fray_game *game, const struct verb *verb)
{
    if (!verb->name)
        return 0;
    return verb->table ? game->tables[verb->table].count : LARGER(verb->ids, 1);
}

/* Returns how many actions they have together. */
static int32_t number_verbs(struct spaces *spaces)
{
    int32_t count = 0;

    for (size_t i = 0; i < VERB_LIMIT; i++) {
        const struct verb *verb = &spaces->codec->verbs[i];
        int32_t places = verb->aimed ? spaces->codec->places : 0;
        int32_t ids = id_count(spaces->game, verb);

        spaces->verbs[i] =
            (struct numbering){ count, ids - 1, places + 1, (UINT64_C(1) << places) - 1 };
        count += ids * (places + 1);
    }
    return count;
}

struct spaces spaces_of(const struct fray_game *game)
{
    struct spaces spaces = { .game = game, .codec = codecs[0] };

    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        if (codecs[i]->rules == game->rules)
            spaces.codec = codecs[i];
    }
    int32_t count = number_verbs(&spaces);

    spaces.actor_width = spaces.codec->actors ? count : 0;
    spaces.action_count = (size_t)count * (size_t)LARGER(spaces.codec->actors, 1);
    spaces.states = (size_t)game->tables[TABLE_STATES].count;
    spaces.items = game->rules->stock ? (size_t)game->tables[TABLE_ITEMS].count : 0;
    spaces.unit_size = UNIT_SIZE + spaces.states;
    spaces.observation_size =
        HEAD_SIZE + 2 * (size_t)spaces.codec->places * spaces.unit_size + spaces.items;
    return spaces;
}

struct fray_command spaces_command(const struct spaces *spaces, int32_t action)
{
    struct fray_command command = { .actor =
                                        spaces->actor_width ? action / spaces->actor_width : 0 };
    int32_t rest = action - command.actor * spaces->actor_width;

    while (command.action + 1 < VERB_LIMIT && rest >= spaces->verbs[command.action + 1].first)
        command.action++;
    const struct numbering *verb = &spaces->verbs[command.action];

    command.id = (rest - verb->first) / verb->width;
    command.target = (rest - verb->first) % verb->width - 1;
    return command;
}

size_t fray_game_action_count(const struct fray_game *game)
{
    return spaces_of(game).action_count;
}

size_t fray_game_observation_size(const struct fray_game *game)
{
    return spaces_of(game).observation_size;
}

static void write_action(struct writer *writer, const struct spaces *spaces, int32_t action)
{
    struct fray_command command = spaces_command(spaces, action);
    const struct verb *verb = &spaces->codec->verbs[command.action];

    write_open(writer, '{');
    write_text(write_key(writer, "verb"), verb->name);
    if (spaces->codec->actors)
        write_int(write_key(writer, "actor"), command.actor);
    if (verb->table || verb->ids)
        write_int(write_key(writer, "id"), command.id);
    if (verb->table)
        write_text(write_key(writer, "name"),
                   game_name(spaces->game, (struct row){ (int32_t)verb->table, command.id }));
    if (command.target != FRAY_NO_TARGET)
        write_int(write_key(writer, "target"), command.target);
    write_close(writer, '}');
}

static void *write_spaces(void *input, struct problem *problem)
{
    const struct spaces *spaces = input;
    const struct table *tables = spaces->game->tables;
    struct writer writer = { 0 };

    (void)problem;
    write_open(&writer, '{');
    write_int(write_key(&writer, "seats"), spaces->game->rules->seat_count);
    write_int(write_key(&writer, "places"), spaces->codec->places);
    write_int(write_key(&writer, "states"), (int64_t)spaces->states);
    write_int(write_key(&writer, "items"), (int64_t)spaces->items);
    write_int(write_key(&writer, "heroes"), tables[TABLE_HEROES].count);
    write_int(write_key(&writer, "enemies"), tables[TABLE_ENEMIES].count);
    write_open(write_key(&writer, "actions"), '[');
    for (size_t action = 0; action < spaces->action_count; action++)
        write_action(&writer, spaces, (int32_t)action);
    write_close(&writer, ']');
    write_close(&writer, '}');
    writer_text(&writer);
    return writer.bytes;
}

char *fray_game_spaces(const struct fray_game *game)
{
    struct spaces spaces = spaces_of(game);

    return attempt(write_spaces, &spaces, &(struct problem){ 0 });
}
