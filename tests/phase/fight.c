#include "tests/phase/fight.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 4096, TEXT_COUNT = 16, LINE_SIZE = 160, ENTRY_LIMIT = 8192 };

struct entry {
    struct event event;
    char line[LINE_SIZE];
    struct fray_battle *battle;
};

struct phase_battle *battle;
struct problem problem;

static struct fray_game *game;
static struct entry entries[ENTRY_LIMIT];
static size_t entry_count;
static int64_t told_until;
static int64_t draws_expected;
static struct writer answer;

const char *format(const char *pattern, ...)
{
    static char texts[TEXT_COUNT][TEXT_SIZE];
    static size_t next;
    char *text = texts[next++ % TEXT_COUNT];
    va_list arguments;

    va_start(arguments, pattern);
    ck_assert_int_lt(vsnprintf(text, TEXT_SIZE, pattern, arguments), TEXT_SIZE);
    va_end(arguments);
    return text;
}

static void append(struct writer *text, const char *before, const char *word)
{
    if (!word)
        return;
    if (text->size)
        write_raw(text, before, strlen(before));
    write_raw(text, word, strlen(word));
}

static const char *name_of(struct who who)
{
    int32_t table = who.side == SIDE_PARTY ? TABLE_HEROES : TABLE_ENEMIES;

    return who.side ? game_name(game, (struct row){ table, who.id }) : NULL;
}

static void record(struct sink *sink, const struct fray_battle *now, const struct event *event)
{
    const struct event_kind *kind = event_kind(&phase_rules, event->type);
    bool changes_hp = event->type == EVENT_HIT || event->type == EVENT_HEAL;
    struct writer line = { 0 };
    char amount[LINE_SIZE];

    (void)sink;
    ck_assert_uint_lt(entry_count, ENTRY_LIMIT);
    snprintf(amount, sizeof amount, "%g", event->amount);
    append(&line, " ", kind->name);
    append(&line, " ", name_of(event->source));
    append(&line, event->source.side ? ">" : " ", name_of(event->target));
    if (event->row.table && (!changes_hp || event->row.table == TABLE_STATES))
        append(&line, " ", game_name(game, event->row));
    append(&line, " ", kind->amount ? amount : NULL);
    append(&line, " ", event->detail);
    entries[entry_count] = (struct entry){ .event = *event, .battle = fray_battle_fork(now) };
    snprintf(entries[entry_count++].line, LINE_SIZE, "%s", writer_text(&line));
    free(line.bytes);
}

static struct sink recorder = { record };

void forget(void)
{
    while (entry_count)
        fray_battle_free(entries[--entry_count].battle);
    told_until = battle ? battle->base.time : 0;
}

static void merge(json_t *object, const char *pattern, const char *part)
{
    if (!part)
        return;
    char text[TEXT_SIZE];
    const char *gap = strchr(pattern, '%');

    snprintf(text, sizeof text, "%.*s%s%s", (int)(gap - pattern), pattern, part, gap + 1);
    json_t *more = test_json(text);

    json_object_update_recursive(object, more);
    json_decref(more);
}

static void fill_in(json_t *rows, const char *unless, const char *key, json_t *value)
{
    const char *name = NULL;
    json_t *row = NULL;

    json_object_foreach(rows, name, row) {
        if (!json_object_get(row, unless) && !json_object_get(row, key))
            json_object_set(row, key, value);
    }
    json_decref(value);
}

static json_t *names_of(json_t *rows)
{
    json_t *names = json_array();
    const char *name = NULL;
    json_t *row = NULL;

    json_object_foreach(rows, name, row)
        json_array_append_new(names, json_string(name));
    return names;
}

static json_t *game_file(const struct scene *scene)
{
    json_t *file = test_json("{'heroes':{},'enemies':{'foe':{}}}");
    json_t *heroes = json_object_get(file, "heroes");

    for (const char *const *name = WORDS("ann", "bo", "cy"); *name; name++)
        merge(heroes,
              "{'%':{'hp':20,'attack':2,'basic':{'target':'enemy',"
              "'steps':[{'do':'hit','amount':{'of':'attack'}}]}}}",
              *name);
    merge(heroes, "{'ann':{'traits':[%]}}", scene->traits);
    merge(file, "{'enemies':{'foe':{%}}}", scene->foe);
    merge(file, "{'enemies':{'foe':{'moves':[{'steps':[%]}]}}}", scene->foe_does);
    merge(file, "{'skills':{'move':{'steps':[%]}}}", scene->skill);
    merge(file, "{%}", scene->game);
    fill_in(heroes, "", "skills", names_of(json_object_get(file, "skills")));
    fill_in(json_object_get(file, "enemies"), "", "hp", json_integer(50));
    fill_in(json_object_get(file, "enemies"), "moves", "actions", json_integer(0));
    fill_in(json_object_get(file, "skills"), "", "target", json_string("enemy"));
    fill_in(json_object_get(file, "items"), "", "target", json_string("enemy"));
    return file;
}

static void close_fight(void)
{
    fray_battle_free((struct fray_battle *)battle);
    battle = NULL;
    forget();
    if (game)
        fray_game_free(game);
    problem = (struct problem){ 0 };
}

bool try_fight(const struct scene *scene)
{
    json_t *files = json_pack("{s:o}", GAME_FILE, game_file(scene));
    struct node plan = node_root(test_json("{'troop':['foe']}"), NULL, &problem);

    merge(plan.json, "{'party':[%]}", scene->alone ? "'ann'" : NULL);
    merge(plan.json, "{%}", scene->setup);
    close_fight();
    game = phase_codec.load(files, &problem);
    struct fray_setup *setup =
        game ? phase_codec.read_setup(game, &plan, &(struct setup_context){ 0 }) : NULL;

    if (setup)
        battle = (struct phase_battle *)fray_battle_new(setup, 1);
    fray_setup_free(setup);
    json_decref(plan.json);
    json_decref(files);
    return battle;
}

void open_fight(const struct scene *scene)
{
    ck_assert_msg(try_fight(scene), "%s: %s", problem.pointer, problem.detail);
    if (scene->paused)
        return;
    play_to(FRAY_FOREVER);
    forget();
}

struct phase_actor *hero(int member)
{
    return &battle->actors[FIRST_HERO + member];
}

struct phase_actor *enemy(int id)
{
    int slot = phase_slot_of(battle, id);

    ck_assert_msg(slot != NOBODY, "enemy %d is not in the row", id);
    return &battle->actors[slot];
}

void give(struct phase_actor *actor, enum phase_condition condition, int rounds)
{
    phase_apply(battle, actor, condition, rounds, NULL);
}

void expect_rolls(const double *fractions, size_t count)
{
    script_rolls(&battle->base.rng, fractions, count);
    draws_expected = (int64_t)(battle->base.rng.draws + count);
}

int64_t rolls_left(void)
{
    return draws_expected - (int64_t)battle->base.rng.draws;
}

enum fray_wait play_to(int64_t horizon)
{
    enum fray_wait wait = FRAY_WAIT_AGAIN;

    while (wait == FRAY_WAIT_AGAIN)
        wait = phase_rules.step(&battle->base, horizon, &recorder);
    return wait;
}

bool submit(const char *command)
{
    struct fray_battle *before = fray_battle_fork(&battle->base);
    struct node commands = node_root(test_json(format("[{%s}]", command)), NULL, &problem);

    problem = (struct problem){ 0 };
    bool taken = phase_codec.command(&battle->base, 0, &commands, &recorder);

    ck_assert_msg(taken || !memcmp(before, battle, before->size), "a refusal changed the battle");
    json_decref(commands.json);
    fray_battle_free(before);
    return taken;
}

void order(const char *command)
{
    ck_assert_msg(submit(command), "%s: %s", command, problem.detail);
    play_to(FRAY_FOREVER);
}

void attack(int member, int target)
{
    order(format("'member':%d,'action':'attack','target':%d", member, target));
}

void use(int member, const char *skill, int target)
{
    order(format("'member':%d,'action':'skill','id':'%s','target':%d", member, skill, target));
}

void pass(int member)
{
    order(format("'member':%d,'action':'pass'", member));
}

void end_round_blocking(const char *blocks)
{
    char command[TEXT_SIZE];
    int32_t round = battle->round;

    snprintf(command, sizeof command, "'action':'pass','blocks':[%s]", blocks);
    do
        order(command);
    while (battle->round == round && !battle->base.outcome);
}

void end_round(void)
{
    end_round_blocking("");
}

static bool is_listed(const char *types, const struct event *event)
{
    return strstr(format(" %s ", types),
                  format(" %s ", event_kind(&phase_rules, event->type)->name));
}

static const char *recount(const char *types, bool timed)
{
    answer.size = 0;
    for (const struct entry *entry = entries; entry < entries + entry_count; entry++) {
        long long ms = entry->event.time - told_until;

        if (is_listed(types, &entry->event))
            append(&answer, "; ", timed ? format("%lld %s", ms, entry->line) : entry->line);
    }
    forget();
    return writer_text(&answer);
}

const char *story(const char *types)
{
    return recount(types, false);
}

const char *timeline(const char *types)
{
    return recount(types, true);
}

const char *damages(void)
{
    answer.size = 0;
    for (size_t i = 0; i < entry_count; i++) {
        if (entries[i].event.type == EVENT_HIT)
            append(&answer, " ", format("%g", entries[i].event.amount));
    }
    forget();
    return writer_text(&answer);
}

const struct phase_battle *as_at(const char *event)
{
    size_t i = 0;

    while (i < entry_count && strcmp(entries[i].line, event) != 0)
        i++;
    ck_assert_msg(i < entry_count, "there was no event \"%s\"", event);
    return (const struct phase_battle *)entries[i].battle;
}

const char *state(const char *fields)
{
    answer.size = 0;
    write_state(&answer, &battle->base, &(struct view){ 0, fields });
    for (size_t i = 0; i < answer.size; i++) {
        if (answer.bytes[i] == '"')
            answer.bytes[i] = '\'';
    }
    return writer_text(&answer);
}
