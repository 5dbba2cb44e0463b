#include "proto/bots/spaces.h"

#include "core/units.h"
#include "proto/attempt.h"
#include "proto/fray-bot.h"
#include "proto/writer.h"

enum { STATE_ROOM = 256 };

enum { AT_TURN, AT_SLOT, HEAD_SIZE };
enum { AT_PRESENT, AT_ALIVE, AT_ACTING, AT_HP, AT_MP, AT_TP, AT_MAX_HP, AT_ROW, UNIT_SIZE };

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

struct spaces spaces_of(const struct fray_game *game)
{
    struct spaces spaces = { .game = game, .codec = codecs[0] };

    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        if (codecs[i]->rules == game->rules)
            spaces.codec = codecs[i];
    }
    for (int32_t verb = 0; verb < VERB_LIMIT; verb++)
        spaces.firsts[verb + 1] = spaces.firsts[verb] + id_count(game, &spaces.codec->verbs[verb]) *
                                                            verb_width(&spaces, verb);
    spaces.action_count =
        (size_t)spaces.firsts[VERB_LIMIT] * (size_t)LARGER(spaces.codec->actors, 1);
    spaces.states = (size_t)game->tables[TABLE_STATES].count;
    spaces.items = game->rules->stock ? (size_t)game->tables[TABLE_ITEMS].count : 0;
    spaces.observation_size =
        HEAD_SIZE + 2 * (size_t)spaces.codec->places * (UNIT_SIZE + spaces.states) + spaces.items;
    return spaces;
}

struct fray_command spaces_command(const struct spaces *spaces, int32_t action)
{
    struct fray_command command = { .actor = action / spaces->firsts[VERB_LIMIT] };
    int32_t rest = action % spaces->firsts[VERB_LIMIT];

    while (rest >= spaces->firsts[command.action + 1])
        command.action++;
    rest -= spaces->firsts[command.action];
    command.id = rest / verb_width(spaces, command.action);
    command.target = rest % verb_width(spaces, command.action) - 1;
    return command;
}

/* Brings a count without a limit into the range from 0 to 1. `half` gives 0.5. */
static float squash(double count, double half)
{
    return count > 0 ? (float)(1 - half / (count + half)) : 0;
}

static void observe_unit(const struct spaces *spaces, const struct fray_battle *battle,
                         const struct unit *unit, int place, float *row)
{
    int32_t ids[STATE_ROOM];
    size_t count = battle->game->rules->states(battle, unit->who.side, place, ids, STATE_ROOM);
    enum table_kind table = unit->who.side == SIDE_PARTY ? TABLE_HEROES : TABLE_ENEMIES;

    row[AT_PRESENT] = 1;
    row[AT_ALIVE] = unit->alive;
    row[AT_HP] = (float)share_of(unit->hp, unit->max_hp);
    row[AT_MP] = (float)share_of(unit->mp, unit->max_mp);
    row[AT_TP] = (float)share_of(unit->tp, 100);
    row[AT_MAX_HP] = squash(unit->max_hp, 500);
    row[AT_ROW] = (float)share_of(unit->who.id, battle->game->tables[table].count);
    for (size_t i = 0; i < count; i++) {
        if ((size_t)ids[i] < spaces->states)
            row[UNIT_SIZE + ids[i]] = 1;
    }
}

/* Returns the side's share of its HP. */
static double observe_side(const struct spaces *spaces, const struct fray_battle *battle,
                           enum side side, float *rows)
{
    const struct action_codec *codec = spaces->codec;
    double hp = 0;
    double max_hp = 0;

    for (int i = 0; i < codec->places; i++, rows += UNIT_SIZE + spaces->states) {
        int place = side == SIDE_TROOP && codec->enemy_place ? codec->enemy_place(battle, i) : i;
        struct unit unit;

        if (place >= 0 && !unit_at(battle, side, place, &unit))
            break;
        if (place < 0 || !unit.present)
            continue;
        observe_unit(spaces, battle, &unit, place, rows);
        hp += unit.hp;
        max_hp += unit.max_hp;
    }
    /* Such a side's dead give up their places, but their HP must still count as lost. */
    if (side == SIDE_TROOP && codec->enemy_place) {
        struct strength all = side_strength(battle, side);

        return share_of(all.hp, all.max_hp);
    }
    return share_of(hp, max_hp);
}

void spaces_mark(const struct spaces *spaces, const struct question *question, float *observation)
{
    float *row = observation + HEAD_SIZE;

    observation[AT_SLOT] = squash((double)question->slot, 4);
    for (int place = 0; place < spaces->codec->places; place++, row += UNIT_SIZE + spaces->states)
        row[AT_ACTING] = place == question->actor ? 1 : 0;
}

float spaces_observe(const struct spaces *spaces, const struct fray_battle *battle,
                     const struct question *question, float *observation)
{
    size_t row_size = UNIT_SIZE + spaces->states;
    float *own = observation + HEAD_SIZE;
    float *other = own + (size_t)spaces->codec->places * row_size;
    float *bag = other + (other - own);

    memset(observation, 0, spaces->observation_size * sizeof *observation);
    observation[AT_TURN] = squash(battle->turn, 10);
    spaces_mark(spaces, question, observation);
    for (size_t item = 0; item < spaces->items; item++) {
        if (battle->game->tables[TABLE_ITEMS].names[item])
            bag[item] = squash(battle->game->rules->stock(battle, (int32_t)item), 3);
    }
    return (float)(observe_side(spaces, battle, SIDE_PARTY, question->seat ? other : own) -
                   observe_side(spaces, battle, SIDE_TROOP, question->seat ? own : other));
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
