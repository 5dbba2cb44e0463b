#include "tests/rpgmaker/client.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEED = 1, KEY_SIZE = 32 };

struct fray_battle *current;

static struct fray_battle *waiting_party;
static struct writer plain_log, timed_log, answer;
static uint64_t draws_due; /* 0 unless rolls are scripted. */

static const struct codec *codec(void)
{
    return codec_of(the_game());
}

/* Frees the text. */
static json_t *parse(struct writer *text)
{
    json_t *json = json_loadb(text->bytes, text->size, JSON_REJECT_DUPLICATES, NULL);

    ck_assert_msg(json, "this is not JSON: %.900s", writer_text(text));
    free(text->bytes);
    return json;
}

static void tell_field(struct writer *log, const char *key, json_t *value, bool has_source)
{
    const char *side = json_object_iter_key(json_object_iter(value));

    if (side)
        write_format(log, "%c%c%d", has_source && !strcmp(key, "target") ? '>' : ' ', *side,
                     (int)json_integer_value(json_object_get(value, side)));
    else if (json_is_number(value))
        write_format(log, " %s%.10g", strcmp(key, "id") ? "" : "#", json_number_value(value));
    else if (!strcmp(key, "detail"))
        write_format(log, " %s", json_string_value(value));
}

static void recount(struct writer *log, json_t *event)
{
    const char *key = NULL;
    json_t *value = NULL;

    write_format(log, "%s", json_string_value(json_object_get(event, "type")));
    json_object_foreach(event, key, value) {
        if (strcmp(key, "time") != 0)
            tell_field(log, key, value, json_object_get(event, "source"));
    }
}

static void take(struct sink *sink, const struct fray_battle *battle, const struct event *event)
{
    struct writer text = { 0 };

    (void)sink;
    write_event(&text, battle->game, event);
    json_t *json = parse(&text);

    recount(&plain_log, json);
    write_format(&plain_log, "; ");
    recount(&timed_log, json);
    write_format(&timed_log, " @%d; ", (int)json_integer_value(json_object_get(json, "time")));
    json_decref(json);
}

static struct sink listener = { take };

const char *events(void)
{
    return writer_text(&plain_log);
}

const char *timed_events(void)
{
    return writer_text(&timed_log);
}

static void forget_events(void)
{
    plain_log.size = timed_log.size = 0;
}

static const char *describe(const struct problem *problem)
{
    answer.size = 0;
    write_format(&answer, "%s %s: %s", problem_code(problem), problem->pointer, problem->detail);
    return writer_text(&answer);
}

/* For a party if there is no context. */
static struct fray_setup *read_setup(const char *text, const struct setup_context *context,
                                     struct problem *problem)
{
    struct node root = node_root(test_json(text), NULL, problem);
    struct fray_setup *setup = context ? codec()->read_setup(the_game(), &root, context)
                                       : codec()->parties->read_setup(the_game(), &root);

    json_decref(root.json);
    return setup;
}

static void create(const char *text, const struct setup_context *context)
{
    struct problem problem = { 0 };
    struct fray_setup *setup = read_setup(text, context, &problem);

    ck_assert_msg(setup, "%s", describe(&problem));
    fray_battle_free(current);
    current = fray_battle_new(setup, SEED);
    fray_setup_free(setup);
    forget_events();
}

void prepare(const char *setup, struct setup_context context)
{
    create(setup, &context);
}

const char *setup_refusal(const char *setup, struct setup_context context)
{
    struct problem problem = { 0 };

    ck_assert_msg(!read_setup(setup, &context, &problem), "%s was accepted", setup);
    return describe(&problem);
}

void count_rolls(void)
{
    draws_due = current->rng.script_end;
}

void advance_to(int64_t horizon)
{
    while (current->game->rules->step(current, horizon, &listener) == FRAY_WAIT_AGAIN)
        continue;
    ck_assert_msg(!draws_due || current->rng.draws == draws_due, "%d more draws than rolls",
                  (int)(current->rng.draws - draws_due));
    draws_due = 0;
}

void advance(void)
{
    advance_to(FRAY_FOREVER);
}

void start(const char *setup)
{
    create(setup, &(struct setup_context){ .is_studied = true });
    advance();
}

void start_party(const char *setup)
{
    create(setup, NULL);
    advance();
}

static bool send(const char *commands, struct problem *problem)
{
    struct writer list = { 0 };

    write_format(&list, "[%s]", commands);
    struct node root = node_root(test_json(writer_text(&list)), NULL, problem);

    forget_events();
    bool accepted = codec()->command(current, 0, &root, &listener);

    json_decref(root.json);
    free(list.bytes);
    return accepted;
}

void submit(const char *commands)
{
    struct problem problem = { 0 };

    if (!send(commands, &problem))
        ck_abort_msg("%s", describe(&problem));
}

void play(const char *commands)
{
    submit(commands);
    advance();
}

const char *refusal(const char *commands)
{
    struct problem problem = { 0 };
    struct fray_battle *before = fray_battle_fork(current);

    ck_assert_msg(!send(commands, &problem), "%s was accepted", commands);
    ck_assert_mem_eq(current, before, before->size);
    ck_assert_str_eq(events(), "");
    fray_battle_free(before);
    return describe(&problem);
}

void enlist(const char *setup)
{
    struct problem problem = { 0 };

    if (!codec()->parties->can_fight(current, &problem))
        ck_abort_msg("%s", describe(&problem));
    waiting_party = current;
    current = NULL;
    create(setup, &(struct setup_context){ .party = waiting_party });
    advance();
}

void dismiss(void)
{
    ck_assert(current->outcome);
    codec()->parties->absorb(waiting_party, current);
    fray_battle_free(current);
    current = waiting_party;
    forget_events();
    advance();
}

static int write_quoted(const char *bytes, size_t size, void *writer)
{
    for (size_t i = 0; i < size; i++)
        write_raw(writer, bytes[i] == '"' ? "'" : &bytes[i], 1);
    return 0;
}

/* Takes the reference. */
static const char *show_part(json_t *whole, const char *path)
{
    json_t *part = whole;
    char key[KEY_SIZE];

    for (int length = 0; sscanf(path, "%31[^.]%n", key, &length) == 1;
         path += length + (path[length] == '.'))
        part = json_is_array(part) ? json_array_get(part, strtoul(key, NULL, 10))
                                   : json_object_get(part, key);
    answer.size = 0;
    if (part)
        json_dump_callback(part, write_quoted, &answer, JSON_COMPACT | JSON_ENCODE_ANY);
    else
        write_format(&answer, "absent");
    json_decref(whole);
    return writer_text(&answer);
}

const char *shown(const char *path)
{
    struct writer text = { 0 };

    write_open(&text, '{');
    write_state(&text, current, &(struct view){ 0 });
    write_close(&text, '}');
    return show_part(parse(&text), path);
}

const char *party_options(const char *path)
{
    struct writer text = { 0 };

    codec()->parties->write_options(&text, current);
    return show_part(parse(&text), path);
}
