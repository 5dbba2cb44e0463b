/*
 * The scripts play first. The native battle then follows with the same commands, and at the start
 * of each action, and at the end, all that can be seen of the two must be equal. Equal draws show
 * that a plugin rolls no dice of its own, even for what did not happen in this battle.
 */
#include "server/runner/crosscheck.h"

#include "core/units.h"
#include "proto/codec.h"
#include "server/runner/shown.h"

#include <stdlib.h>

enum { NAME_SIZE = 256 };

struct follower {
    struct sink sink;
    struct crosscheck *check;
    const struct scenario *scenario;
    uint64_t seed;
    size_t report, event; /* Where to look for the scripts' next action. */
    struct event last;    /* The last action that both played; zeroed before the first. */
    int32_t last_turn;
};

static const char *row_name(const struct follower *follower, struct row row, char text[NAME_SIZE])
{
    const struct fray_game *game = follower->scenario->game;
    const char *name = game_name(game, row);

    if (name && *name && strlen(name) < NAME_SIZE)
        return name;
    if (!name)
        return "something that a plugin made";
    snprintf(text, NAME_SIZE, "%s %d", game->tables[row.table].label, row.id);
    return text;
}

#define ROW_NAME(follower, row) row_name(follower, row, (char[NAME_SIZE]){ "" })
#define UNIT_NAME(follower, who) ROW_NAME(follower, unit_row(who))

static bool has_differed(const struct follower *follower)
{
    return follower->check->difference.size > 0;
}

/* Keeps the first difference. The format says what the scripts do, and then what they do not. */
PRINTF_LIKE(2, 3) static void differ(struct follower *follower, const char *format, ...)
{
    const char *troop =
        json_string_value(json_object_get(follower->scenario->description, "troop"));
    struct writer *text = &follower->check->difference;
    const struct event *last = &follower->last;
    va_list arguments;

    if (has_differed(follower))
        return;
    write_format(text, "against %s with seed %.0f, ", troop && *troop ? troop : "the troop",
                 (double)follower->seed);
    if (last->source.side)
        write_format(text, "after %s uses %s in turn %d, ", UNIT_NAME(follower, last->source),
                     ROW_NAME(follower, last->row), follower->last_turn);
    else
        write_format(text, "before the first action, ");
    va_start(arguments, format);
    write_vformat(text, format, arguments);
    va_end(arguments);
}

static bool holds(const int32_t *ids, size_t count, int32_t id)
{
    while (count && ids[count - 1] != id)
        count--;
    return count > 0;
}

static void compare_states(struct follower *follower, const struct script_unit *real, int place)
{
    const struct fray_battle *battle = follower->check->native;
    struct who who = real->unit.who;
    int32_t ids[SCRIPT_STATE_LIMIT];
    size_t count =
        battle->game->rules->states(battle, (enum side)who.side, place, ids, COUNT_OF(ids));

    for (size_t i = 0; i < real->state_count; i++) {
        if (!holds(ids, count, real->states[i]))
            differ(follower, "%s also has the state %s", UNIT_NAME(follower, who),
                   ROW_NAME(follower, ((struct row){ TABLE_STATES, real->states[i] })));
    }
    for (size_t i = 0; i < count; i++) {
        if (!holds(real->states, real->state_count, ids[i]))
            differ(follower, "%s does not have the state %s", UNIT_NAME(follower, who),
                   ROW_NAME(follower, ((struct row){ TABLE_STATES, ids[i] })));
    }
}

static void compare_unit(struct follower *follower, const struct script_unit *scripted,
                         const struct unit *native)
{
    const struct unit *real = &scripted->unit;
    const struct {
        const char *name;
        double real, native;
    } values[] = {
        { "level", real->level, native->level },
        { "Max HP", real->max_hp, native->max_hp },
        { "Max MP", real->max_mp, native->max_mp },
        { "HP", real->hp, native->hp },
        { "MP", real->mp, native->mp },
        { "TP", scripted->tp, native->tp },
    };

    if (real->who.id != native->who.id)
        differ(follower, "%s is in the place of %s", UNIT_NAME(follower, real->who),
               UNIT_NAME(follower, native->who));
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i].real != values[i].native)
            differ(follower, "%s's %s is %.15g, not %.15g", UNIT_NAME(follower, real->who),
                   values[i].name, values[i].real, values[i].native);
    }
    if (real->alive != native->alive)
        differ(follower, "%s is %s", UNIT_NAME(follower, real->who),
               real->alive ? "still up" : "down");
    if (real->present != native->present)
        differ(follower, "%s is %s the fight", UNIT_NAME(follower, real->who),
               real->present ? "in" : "out of");
}

static void compare_units(struct follower *follower, struct script_units real)
{
    const struct script_unit *next = real.units;
    size_t left = real.count;
    struct unit native;

    for (enum side side = SIDE_PARTY; side <= SIDE_TROOP; side++) {
        int place = 0;

        for (; left && next->unit.who.side == (int16_t)side; left--, next++, place++) {
            if (!unit_at(follower->check->native, side, place, &native)) {
                differ(follower, "%s is in the %s too", UNIT_NAME(follower, next->unit.who),
                       side_name(side));
                return;
            }
            compare_unit(follower, next, &native);
            compare_states(follower, next, place);
        }
        if (unit_at(follower->check->native, side, place, &native))
            differ(follower, "%s is not in the %s", UNIT_NAME(follower, native.who),
                   side_name(side));
    }
}

static void compare_draws(struct follower *follower, int64_t draws)
{
    uint64_t native = follower->check->native->rng.draws;

    if ((uint64_t)draws != native)
        differ(follower, "the game has drawn %.0f random numbers, not %.0f", (double)draws,
               (double)native);
}

static const struct script_event *next_action(struct follower *follower)
{
    const struct scripted_battle *battle = &follower->check->scripted;

    for (; follower->report < battle->report_count; follower->report++, follower->event = 0) {
        const struct script_result *report = &battle->reports[follower->report];

        while (follower->event < report->event_count) {
            if (report->events[follower->event++].event.type == EVENT_ACTION)
                return &report->events[follower->event - 1];
        }
    }
    return NULL;
}

static void differ_in_outcome(struct follower *follower, const char *native)
{
    const struct script_result *end = scripted_end(&follower->check->scripted);

    if (end->error)
        differ(follower, "the battle fails: %s", end->error);
    else
        differ(follower, "the battle ends in %s, %s", outcome_name(end->outcome), native);
}

static bool is_same_action(const struct event *a, const struct event *b)
{
    return a->source.side == b->source.side && a->source.index == b->source.index &&
           a->row.table == b->row.table && a->row.id == b->row.id;
}

static void take_event(struct sink *sink, const struct fray_battle *battle,
                       const struct event *event)
{
    struct follower *follower = (struct follower *)sink;

    if (event->type != EVENT_ACTION || has_differed(follower))
        return;
    const struct script_event *real = next_action(follower);

    if (!real) {
        differ_in_outcome(follower, "where it would go on");
        return;
    }
    compare_units(follower, real->units);
    if (!is_same_action(&real->event, event))
        differ(follower, "the next action is %s's %s, not %s's %s",
               UNIT_NAME(follower, real->event.source), ROW_NAME(follower, real->event.row),
               UNIT_NAME(follower, event->source), ROW_NAME(follower, event->row));
    compare_draws(follower, real->draws);
    follower->last = *event;
    follower->last_turn = battle->turn;
}

static void compare_winnings(struct follower *follower, const struct script_result *end)
{
    const struct fray_battle *native = follower->check->native;
    const struct fray_game *game = native->game;

    if (end->outcome == FRAY_VICTORY && (end->exp != native->exp || end->gold != native->gold))
        differ(follower, "the party gets %.15g EXP and %.15g gold, not %.15g and %.15g", end->exp,
               end->gold, native->exp, native->gold);
    for (struct row item = { TABLE_ITEMS, 0 }; item.id < game->tables[TABLE_ITEMS].count;
         item.id++) {
        double held = script_stock(json_object_get(end->answer, "items"), item.id);

        if (game_name(game, item) && held != game->rules->stock(native, item.id))
            differ(follower, "the party has %.15g of %s, not %.15g", held, ROW_NAME(follower, item),
                   game->rules->stock(native, item.id));
    }
}

/* Two battles that crash agree, though neither can say exactly where it stood. */
static void compare_ends(struct follower *follower)
{
    const struct script_result *end = scripted_end(&follower->check->scripted);
    const struct fray_battle *native = follower->check->native;
    const struct script_event *more = next_action(follower);
    char instead[NAME_SIZE];

    snprintf(instead, sizeof instead, "not in %s", outcome_name(native->outcome));
    if (more) {
        compare_units(follower, more->units);
        differ(follower, "the battle goes on, where it would end in %s",
               outcome_name(native->outcome));
    }
    if (end->outcome != native->outcome)
        differ_in_outcome(follower, native->outcome ? instead : "where it would go on");
    if (end->outcome == FRAY_ERROR)
        return;
    compare_units(follower, end->units);
    compare_winnings(follower, end);
    if (end->turn != native->turn)
        differ(follower, "the battle ends in turn %d, not %d", end->turn, native->turn);
    compare_draws(follower, end->draws);
}

static bool has_entry(json_t *list, json_t *entry)
{
    size_t left = json_array_size(list);

    while (left && !json_equal(json_array_get(list, left - 1), entry))
        left--;
    return left > 0;
}

/* A menu may sort its options, which changes no odds. */
static bool has_same_options(json_t *real, json_t *native)
{
    bool same = json_array_size(real) == json_array_size(native);

    for (size_t i = 0; same && i < json_array_size(real); i++)
        same = has_entry(native, json_array_get(real, i));
    return same;
}

static bool is_same_request(json_t *real, json_t *native)
{
    json_t *slots[] = { json_object_get(real, "slots"), json_object_get(native, "slots") };
    bool same = json_equal(json_object_get(real, "type"), json_object_get(native, "type")) &&
                json_array_size(slots[0]) == json_array_size(slots[1]) &&
                json_array_size(json_object_get(real, "options")) ==
                    json_array_size(json_object_get(native, "options"));

    for (size_t i = 0; same && i < json_array_size(slots[0]); i++)
        same = has_same_options(json_object_get(json_array_get(slots[0], i), "options"),
                                json_object_get(json_array_get(slots[1], i), "options"));
    return same;
}

static bool asks_the_same(const struct fray_battle *native, json_t *real_request)
{
    struct writer text = { 0 };

    write_open(&text, '{');
    codec_of(native->game)->write_state(&text, native, &(struct view){ .fields = "request" });
    write_close(&text, '}');
    json_t *state = json_loadb(text.bytes, text.size, 0, NULL);
    bool same = is_same_request(real_request, json_object_get(state, "request"));

    json_decref(state);
    free(text.bytes);
    return same;
}

static void repeat_move(struct follower *follower, json_t *move)
{
    struct fray_battle *native = follower->check->native;
    struct node commands =
        node_root(json_object_get(move, "commands"), NULL, &(struct problem){ 0 });

    if (!move)
        differ(follower, "the game does not ask for the next commands");
    else if (!asks_the_same(native, json_object_get(move, "request")))
        differ(follower, "the game's menus offer other commands");
    else if (!commands.json ||
             !codec_of(native->game)->command(native, 0, &commands, &follower->sink))
        differ(follower, "the game takes other commands");
}

static void follow_moves(struct follower *follower)
{
    struct fray_battle *native = follower->check->native;
    enum fray_wait wait = FRAY_WAIT_AGAIN;

    for (size_t made = 0; wait != FRAY_WAIT_NOTHING && !has_differed(follower);) {
        if (wait == FRAY_WAIT_DECISION)
            repeat_move(follower, json_array_get(follower->check->scripted.moves, made++));
        wait = native->game->rules->step(native, FRAY_FOREVER, &follower->sink);
    }
}

/* A worker plays some policies by itself, and tells no commands. */
static void follow_policy(struct follower *follower)
{
    struct fray_battle *native = follower->check->native;
    struct bot bot;

    bot_open(&bot, follower->scenario->policies[0], native, 0);
    bot_reset(&bot, follower->seed);
    bot_begin(&bot, native);
    bots_play(&bot, native, &follower->sink, NULL);
    bot_close(&bot);
}

bool crosscheck_play(struct crosscheck *check, struct scripted_player *player, uint64_t seed,
                     const struct interlude *interlude, const atomic_bool *stop)
{
    const struct scenario *scenario = player->scenario;
    struct scripted_order order = { seed, true, interlude ? check->scripted.party : NULL,
                                    interlude };
    struct follower follower = { { .take = take_event }, check, scenario, .seed = seed };
    struct fray_battle *ended = check->native;

    check->difference.size = 0;
    if (!scripted_play(&check->scripted, player, &order, stop))
        return false;
    check->native = fray_battle_new(scenario->setup, seed);
    if (interlude)
        scenario->game->rules->carry(ended, interlude, scenario->setup, seed, check->native,
                                     &follower.sink);
    fray_battle_free(ended);
    if (is_workers_policy(scenario->policies[0]))
        follow_policy(&follower);
    else
        follow_moves(&follower);
    compare_ends(&follower);
    return true;
}

void crosscheck_close(struct crosscheck *check)
{
    scripted_battle_clear(&check->scripted);
    fray_battle_free(check->native);
    free(check->difference.bytes);
}
