#include "server/scripts/result.h"

#include <math.h>

/* Far beyond any game, and small enough for sums over many battles to stay within 64 bits. */
#define AMOUNT_LIMIT 1e12

static const char *const waits[] = {
    [FRAY_WAIT_NOTHING] = "nothing",
    [FRAY_WAIT_DECISION] = "decision",
    [FRAY_WAIT_TIME] = "time",
};

static const char *const levels[] = {
    [NOTICE_INFO] = "info",
    [NOTICE_UNMODELLED] = "unmodelled",
    [NOTICE_MISTAKE] = "mistake",
};

static const char *const notice_codes[] = {
    "script_error", "event_input",    "menu_command", "missing_file",
    "needs_map",    "missing_script", "plugin_error", "timing_game",
};

static const char *const details[] = {
    "critical", "evaded", "exp",    "gold",    "preemptive", "surprise", "hp",
    "mp",       "atk",    "def",    "mat",     "mdf",        "agi",      "luk",
    "victory",  "defeat", "escape", "timeout", "error",
};

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

/* -1 if the member is none of the words. */
static int word_in(const json_t *object, const char *key, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(text_in(object, key), words[i]) == 0)
            return (int)i;
    }
    return -1;
}

#define WORD_IN(object, key, words) word_in(object, key, words, COUNT_OF(words))

static double clamp(const json_t *number, double min, double max)
{
    return fmin(fmax(json_number_value(number), min), max);
}

static double number_in(const json_t *object, const char *key, double min, double max)
{
    return clamp(json_object_get(object, key), min, max);
}

static const char *printable(struct arena *arena, const char *text)
{
    struct problem problem = { 0 };

    problem_raise(&problem, PROBLEM_BAD_GAME, "%s", text);
    return arena_text(arena, problem_text(&problem, (char[PROBLEM_TEXT_SIZE]){ "" }));
}

/* 0 for a row that the database lacks, which a plugin may have made up. */
static int32_t read_id(const struct fray_game *game, int32_t table, const json_t *number)
{
    struct row row = { table, (int32_t)clamp(number, 0, INT32_MAX) };

    return game_name(game, row) ? row.id : 0;
}

static void read_unit(struct script_unit *read, const struct fray_game *game, const json_t *json)
{
    bool is_hero = strcmp(text_in(json, "side"), "party") == 0;
    const json_t *states = json_object_get(json, "states");
    struct unit *unit = &read->unit;

    unit->who.side = is_hero ? SIDE_PARTY : SIDE_TROOP;
    unit->who.index = (int32_t)number_in(json, "index", 0, SCRIPT_UNIT_LIMIT - 1);
    unit->who.id =
        read_id(game, is_hero ? TABLE_HEROES : TABLE_ENEMIES, json_object_get(json, "id"));
    unit->max_hp = number_in(json, "max_hp", 1, AMOUNT_LIMIT);
    unit->max_mp = number_in(json, "max_mp", 0, AMOUNT_LIMIT);
    unit->hp = number_in(json, "hp", 0, unit->max_hp);
    unit->mp = number_in(json, "mp", 0, AMOUNT_LIMIT);
    unit->level = (int)number_in(json, "level", 0, INT16_MAX);
    unit->alive = json_is_true(json_object_get(json, "alive"));
    unit->present = json_is_true(json_object_get(json, "present"));
    read->tp = number_in(json, "tp", -AMOUNT_LIMIT, AMOUNT_LIMIT);
    for (size_t i = 0; i < json_array_size(states) && read->state_count < SCRIPT_STATE_LIMIT; i++) {
        read->states[read->state_count] = read_id(game, TABLE_STATES, json_array_get(states, i));
        read->state_count += read->states[read->state_count] != 0;
    }
}

/* Stops at the first item with fewer `members`, so memory stays in proportion to the report. */
static size_t count_objects(const json_t *list, size_t members, size_t limit)
{
    size_t count = 0;

    while (count < limit && json_object_size(json_array_get(list, count)) >= members)
        count++;
    return count;
}

static struct script_units read_units(struct arena *arena, const struct fray_game *game,
                                      const json_t *holder)
{
    const json_t *list = json_object_get(holder, "units");
    struct script_units units = { NULL, count_objects(list, 4, SCRIPT_UNIT_LIMIT) };

    if (units.count)
        units.units = arena_new(arena, units.count, sizeof *units.units);
    for (size_t i = 0; i < units.count; i++)
        read_unit(&units.units[i], game, json_array_get(list, i));
    return units;
}

static struct who read_who(const struct fray_game *game, const json_t *json)
{
    bool is_hero = json_object_get(json, "party");

    if (!json_is_object(json))
        return (struct who){ 0 };
    return (struct who){
        .side = is_hero ? SIDE_PARTY : SIDE_TROOP,
        .index = (int32_t)number_in(json, is_hero ? "party" : "troop", -1, SCRIPT_UNIT_LIMIT - 1),
        .id = read_id(game, is_hero ? TABLE_HEROES : TABLE_ENEMIES, json_object_get(json, "id")),
    };
}

static struct row read_event_row(const struct fray_game *game, const json_t *event)
{
    for (int32_t table = TABLE_HEROES; table < TABLE_LIMIT; table++) {
        const char *label = game->tables[table].label;

        if (label && strcmp(label, text_in(event, "table")) == 0) {
            int32_t id = read_id(game, table, json_object_get(event, "id"));

            return (struct row){ id ? table : TABLE_NONE, id };
        }
    }
    return (struct row){ 0 };
}

/* Those who count events rely on these parts. */
static bool is_whole(const struct event *event)
{
    switch (event->type) {
    case EVENT_ACTION:
    case EVENT_MISS:
        return event->source.side;
    case EVENT_STATE:
    case EVENT_STATE_END:
        return event->target.side && event->row.table == TABLE_STATES;
    case EVENT_HIT:
    case EVENT_HEAL:
    case EVENT_DEATH:
    case EVENT_REVIVE:
        return event->target.side;
    case EVENT_SPEND:
        return event->row.table;
    case EVENT_REWARD:
        return event->row.table || event->detail;
    default:
        return true;
    }
}

static bool read_event(struct event *event, const struct fray_game *game, const json_t *json)
{
    int32_t types = EVENT_OWN + game->rules->own_event_count;
    int32_t type = 0;

    while (type < types && strcmp(event_kind(game->rules, type)->name, text_in(json, "type")) != 0)
        type++;
    if (type == types)
        return false;
    const char *amount = event_kind(game->rules, type)->amount;
    int detail = WORD_IN(json, "detail", details);

    *event = (struct event){
        .time = (int64_t)number_in(json, "time", 0, AMOUNT_LIMIT),
        .type = type,
        .source = read_who(game, json_object_get(json, "source")),
        .target = read_who(game, json_object_get(json, "target")),
        .row = read_event_row(game, json),
        .amount = amount ? number_in(json, amount, type < EVENT_OWN ? 0 : -AMOUNT_LIMIT,
                                     type == EVENT_TURN ? SCRIPT_TURN_LIMIT + 1 : AMOUNT_LIMIT)
                         : 0,
        .detail = detail < 0 ? NULL : details[detail],
    };
    return is_whole(event);
}

static void read_events(struct script_result *result, const struct fray_game *game)
{
    const json_t *list = json_object_get(result->answer, "events");
    size_t count = count_objects(list, 2, SIZE_MAX);

    result->events = arena_new(&result->arena, count + 1, sizeof *result->events);
    for (size_t i = 0; i < count; i++) {
        const json_t *json = json_array_get(list, i);
        struct script_event *event = &result->events[result->event_count];

        if (!read_event(&event->event, game, json))
            continue;
        event->draws = (int64_t)number_in(json, "draws", 0, AMOUNT_LIMIT);
        event->units = read_units(&result->arena, game, json);
        result->event_count++;
    }
}

static void read_notices(struct script_result *result)
{
    const json_t *list = json_object_get(result->answer, "notices");

    result->notice_count = count_objects(list, 1, NOTICE_LIMIT);
    result->notices = arena_new(&result->arena, result->notice_count + 1, sizeof *result->notices);
    for (size_t i = 0; i < result->notice_count; i++) {
        const json_t *json = json_array_get(list, i);
        int code = WORD_IN(json, "code", notice_codes);
        int level = WORD_IN(json, "level", levels);

        result->notices[i] = (struct notice){
            .code = notice_codes[code < 0 ? 0 : code],
            .level = level < 0 ? NOTICE_UNMODELLED : (enum notice_level)level,
            .message = printable(&result->arena, text_in(json, "message")),
        };
    }
}

static enum fray_outcome read_outcome(const json_t *answer)
{
    for (enum fray_outcome outcome = FRAY_VICTORY; outcome <= FRAY_ERROR; outcome++) {
        if (strcmp(text_in(answer, "outcome"), outcome_name(outcome)) == 0)
            return outcome;
    }
    return FRAY_UNDECIDED;
}

bool script_result_read(struct script_result *result, const struct fray_game *game, json_t *answer,
                        struct problem *problem)
{
    const json_t *rewards = json_object_get(answer, "rewards");
    int wait = WORD_IN(answer, "wait", waits);
    enum fray_outcome outcome = read_outcome(answer);

    *result = (struct script_result){ 0 };
    if (wait < 0 || (wait == FRAY_WAIT_NOTHING) != (outcome != FRAY_UNDECIDED))
        return problem_raise(problem, PROBLEM_BAD_GAME,
                             "the game's scripts garbled their worker's answer");
    *result = (struct script_result){
        .wait = (enum fray_wait)wait,
        .outcome = outcome,
        .turn = (int32_t)number_in(answer, "turn", 0, SCRIPT_TURN_LIMIT),
        .time = (int64_t)number_in(answer, "time", 0, AMOUNT_LIMIT),
        .draws = (int64_t)number_in(answer, "draws", 0, AMOUNT_LIMIT),
        .actions = (int64_t)number_in(answer, "actions", 0, AMOUNT_LIMIT),
        .exp = number_in(rewards, "exp", -AMOUNT_LIMIT, AMOUNT_LIMIT),
        .gold = number_in(rewards, "gold", -AMOUNT_LIMIT, AMOUNT_LIMIT),
        .answer = json_incref(answer),
    };
    if (outcome == FRAY_ERROR)
        result->error = printable(&result->arena, text_in(answer, "error"));
    result->units = read_units(&result->arena, game, answer);
    read_events(result, game);
    read_notices(result);
    return true;
}

void script_result_close(struct script_result *result)
{
    json_decref(result->answer);
    arena_release(&result->arena);
    *result = (struct script_result){ 0 };
}
