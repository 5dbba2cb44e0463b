/*
 * Reads steps (X1 to X3). A list becomes a run of steps and an OP_END. A step with a field per
 * grade becomes OP_GRADED and three plain steps elsewhere, so that playing never looks at fields.
 */
#include "proto/phase/compile.h"

#include <stdlib.h>

enum { FIELD_LIMIT = 7, WAIT_LIMIT = 60000, TIMES_LIMIT = 1000 };

#define STATUSES (PARALYSES | BIT(IS_POISON) | BIT(IS_BURN) | BIT(IS_INK) | BIT(IS_STICKY))
#define ENEMY_ONLY                                                                    \
    (BIT(OP_FLEE) | BIT(OP_SACRIFICE) | BIT(OP_AGAIN) | BIT(OP_EAT) | BIT(OP_STEAL) | \
     BIT(OP_LAUNCH))

/* Besides "do", "to" and "note". */
static const char *const op_fields[OP_GRADED][FIELD_LIMIT] = {
    [OP_HIT] = { "amount", "tags", "status", "rounds", "scales", "by" },
    [OP_HEAL] = { "amount" },
    [OP_TP] = { "amount" },
    [OP_CHARGE] = { "amount" },
    [OP_BONUS_ACTIONS] = { "amount" },
    [OP_INFLICT] = { "condition", "rounds", "resist", "delayed" },
    [OP_CURE] = { "conditions" },
    [OP_REVIVE] = { "amount", "ready" },
    [OP_SUMMON] = { "kind", "ready" },
    [OP_MOVE] = { "position" },
    [OP_LAUNCH] = { "amount", "tags", "status", "rounds" },
    [OP_MARK] = { "name" },
    [OP_WAIT] = { "ms" },
    [OP_SET] = { "var", "value", "add" },
    [OP_REPEAT] = { "times", "steps" },
    [OP_BRANCH] = { "if", "then", "else" },
};

/* One step of the source, while it is read for one grade after another. */
struct reading {
    struct phase_compiler *compiler;
    const struct node *node;
    int depth;
    enum phase_grade grade;
    /* The lists inside it so far. Grades share them, or nesting would multiply their copies. */
    struct {
        const json_t *json;
        int32_t first;
    } lists[2 * GRADE_COUNT];
    int list_count;
};

static bool is_per_grade(const json_t *json)
{
    return json_object_get(json, "fail") || json_object_get(json, "ok") ||
           json_object_get(json, "perfect");
}

/* A grade that is left out has no such field, except that `perfect` follows `ok`. */
static struct node for_grade(const struct node *field, enum phase_grade grade)
{
    if (!is_per_grade(field->json) || !read_object(field, phase_grade_words))
        return *field;
    if (grade == GRADE_PERFECT && !json_object_get(field->json, "perfect"))
        grade = GRADE_OK;
    return node_member(field, phase_grade_words[grade]);
}

#define STEP_FIELD(reading, key) \
    ((const struct node[]){ for_grade(MEMBER((reading)->node, key), (reading)->grade) })

void phase_compile_begin(struct phase_compiler *compiler, struct phase_game *game)
{
    *compiler = (struct phase_compiler){ game, .test_count = 1 };
    game->steps = memory_new(2, sizeof *game->steps);
    game->tests = memory_new(2, sizeof *game->tests);
    game->step_count = 1;
}

static void *into_arena(struct arena *arena, void *array, size_t size)
{
    void *copy = arena_copy(arena, array, size);

    free(array);
    return copy;
}

void phase_compile_end(struct phase_compiler *compiler)
{
    struct phase_game *game = compiler->game;
    struct arena *arena = &game->base.arena;

    game->steps = into_arena(arena, game->steps, (size_t)game->step_count * sizeof *game->steps);
    game->tests =
        into_arena(arena, game->tests, (size_t)compiler->test_count * sizeof *game->tests);
}

/* The first of `count` new steps, or 0. */
static int32_t reserve_steps(struct phase_compiler *compiler, const struct node *node,
                             int32_t count)
{
    struct phase_game *game = compiler->game;

    if (game->step_count + count > PHASE_CODE_LIMIT)
        node_fail(node, PROBLEM_TOO_LARGE, "a game has at most %d steps", PHASE_CODE_LIMIT);
    if (!node_ok(node))
        return 0;
    game->steps =
        memory_extend(game->steps, (size_t)game->step_count, (size_t)count, sizeof *game->steps);
    game->step_count += count;
    return game->step_count - count;
}

/* A condition to apply, for `rounds` or, if that is 0, for its usual number. */
static int32_t read_condition(const struct node *node, int rounds)
{
    int condition = read_word(node, phase_condition_words);

    if (condition == IS_EATEN)
        node_fail(node, PROBLEM_INVALID, "only the step \"eat\" makes a hero eaten");
    if (!rounds && !(BIT(condition) & STATUSES))
        node_fail(node, PROBLEM_INVALID, "%s has no usual number of rounds, and none is given",
                  phase_condition_words[condition]);
    return condition;
}

/* A launch's rounds are its delay, and not those of its status. */
static void read_hit(const struct reading *reading, struct phase_step *step)
{
    const struct node *status = STEP_FIELD(reading, "status");
    const struct node *rounds = STEP_FIELD(reading, "rounds");
    const struct node *by = STEP_FIELD(reading, "by");
    bool launches = step->op == OP_LAUNCH;

    step->amount = phase_read_amount(reading->compiler, STEP_FIELD(reading, "amount"));
    step->set = phase_read_set(STEP_FIELD(reading, "tags"), phase_tag_words);
    step->count = launches ? read_int(rounds, 0, PHASE_BIG_LIMIT)
                           : read_int_or(rounds, 1, PHASE_BIG_LIMIT, 0);
    step->which = status->json ? read_condition(status, launches ? 0 : step->count) : NO_STATUS;
    step->scales = phase_read_scales(reading->compiler, STEP_FIELD(reading, "scales"), false);
    if (by->json)
        step->by = 1 + read_row(by, &reading->compiler->game->base.tables[TABLE_HEROES]);
    if (by->json && reading->compiler->author != BY_PARTY)
        node_fail(by, PROBLEM_INVALID, "an enemy's hit cannot be by a hero");
}

static void read_inflict(const struct reading *reading, struct phase_step *step)
{
    const struct node *delayed = STEP_FIELD(reading, "delayed");

    step->count = read_int_or(STEP_FIELD(reading, "rounds"), 1, PHASE_BIG_LIMIT, 0);
    step->resist = read_bool_or(STEP_FIELD(reading, "resist"), false);
    step->delayed = read_bool_or(delayed, false);
    step->which = read_condition(STEP_FIELD(reading, "condition"), step->count || step->delayed);
    if (step->delayed && !(BIT(step->which) & PARALYSES))
        node_fail(delayed, PROBLEM_INVALID, "only freeze, numb and sleep can be delayed");
    if (step->delayed && (step->resist || step->count))
        node_fail(delayed, PROBLEM_INVALID,
                  "a delayed condition takes no roll and has fixed rounds; drop resist and rounds");
}

static void read_set(const struct reading *reading, struct phase_step *step)
{
    const struct node *value = STEP_FIELD(reading, "value");
    const struct node *add = STEP_FIELD(reading, "add");

    if (value->json && add->json)
        node_fail(add, PROBLEM_INVALID, "a set step has either value or add");
    step->adds = add->json;
    step->amount = phase_read_amount(reading->compiler, step->adds ? add : value);
    step->which = phase_read_variable(reading->compiler, STEP_FIELD(reading, "var"));
    reading->compiler->variables->written |= BIT(step->which);
}

static int32_t compile_list(struct phase_compiler *compiler, const struct node *list, int depth);

static int32_t read_inner_list(struct reading *reading, const char *key)
{
    const struct node *list = STEP_FIELD(reading, key);

    for (int i = 0; i < reading->list_count; i++) {
        if (reading->lists[i].json == list->json)
            return reading->lists[i].first;
    }
    int32_t first = compile_list(reading->compiler, list, reading->depth + 1);

    reading->lists[reading->list_count].json = list->json;
    reading->lists[reading->list_count++].first = first;
    return first;
}

/* Fails where the field is left out altogether; one grade may still go without it. */
static void require(const struct reading *reading, const char *key)
{
    const struct node *field = MEMBER(reading->node, key);

    if (!field->json)
        node_fail(field, PROBLEM_MISSING_FIELD, "%s is missing", key);
}

static void read_steering(struct reading *reading, struct phase_step *step)
{
    const struct node *test = STEP_FIELD(reading, "if");

    if (step->op == OP_REPEAT) {
        require(reading, "steps");
        step->count = read_int(STEP_FIELD(reading, "times"), 0, TIMES_LIMIT);
        step->body = read_inner_list(reading, "steps");
        return;
    }
    read_object(test, NULL);
    step->test = phase_compile_test(reading->compiler, test);
    step->body = read_inner_list(reading, "then");
    step->otherwise = read_inner_list(reading, "else");
}

static void read_operands(struct reading *reading, struct phase_step *step)
{
    const struct table *enemies = &reading->compiler->game->base.tables[TABLE_ENEMIES];

    switch (step->op) {
    case OP_HIT:
    case OP_LAUNCH:
        read_hit(reading, step);
        break;
    case OP_HEAL:
    case OP_TP:
    case OP_CHARGE:
    case OP_BONUS_ACTIONS:
    case OP_REVIVE:
        step->amount = phase_read_amount(reading->compiler, STEP_FIELD(reading, "amount"));
        break;
    case OP_INFLICT:
        read_inflict(reading, step);
        break;
    case OP_CURE:
        require(reading, "conditions");
        step->set = phase_read_set(STEP_FIELD(reading, "conditions"), phase_condition_words);
        break;
    case OP_SUMMON:
        step->which = read_row(STEP_FIELD(reading, "kind"), enemies);
        break;
    case OP_MOVE:
        step->which = read_word(STEP_FIELD(reading, "position"),
                                WORDS("ground", "flying", "underground", "away"));
        break;
    case OP_MARK:
        step->which = read_word(STEP_FIELD(reading, "name"), phase_mark_words);
        break;
    case OP_WAIT:
        step->count = read_int(STEP_FIELD(reading, "ms"), 0, WAIT_LIMIT);
        break;
    case OP_SET:
        read_set(reading, step);
        break;
    case OP_REPEAT:
    case OP_BRANCH:
        read_steering(reading, step);
        break;
    default:
        break;
    }
}

/* X6 */
static void check_author(const struct reading *reading, const struct phase_step *step)
{
    enum phase_author author = reading->compiler->author;

    if (author == BY_PARTY && (BIT(step->op) & ENEMY_ONLY))
        node_fail(STEP_FIELD(reading, "do"), PROBLEM_INVALID, "only an enemy can use the step %s",
                  phase_op_words[step->op]);
    if (author == BY_PARTY && step->op == OP_MARK && step->which == MARK_RANDOM_POSITION)
        node_fail(STEP_FIELD(reading, "name"), PROBLEM_INVALID,
                  "only an enemy can use the mark random_position");
    if (author == BY_PARTY && step->to > TO_AIM)
        node_fail(STEP_FIELD(reading, "to"), PROBLEM_INVALID, "only an enemy can aim at an ally");
    if (author == BY_DEATH_EVENT && step->op == OP_AGAIN)
        node_fail(STEP_FIELD(reading, "do"), PROBLEM_INVALID,
                  "again picks a new move, and a death event is not an action");
}

/* An enemy's target is a hero, on whom these steps could do nothing. */
static enum phase_to usual_recipient(enum phase_author author, const struct phase_step *step)
{
    bool for_enemies =
        step->op == OP_MOVE || step->op == OP_GUARD || step->op == OP_PIN || step->delayed;

    return author != BY_PARTY && for_enemies ? TO_SELF : TO_TARGET;
}

static void compile_variant(struct reading *reading, int32_t index)
{
    struct phase_step step = { .amount.of = OF_NOTHING };

    step.op = (enum phase_op)read_word(STEP_FIELD(reading, "do"), phase_op_words);
    read_operands(reading, &step);
    step.ready = read_bool_or(STEP_FIELD(reading, "ready"), false);
    step.to = (enum phase_to)read_word_or(STEP_FIELD(reading, "to"), phase_to_words,
                                          (int)usual_recipient(reading->compiler->author, &step));
    check_author(reading, &step);
    reading->compiler->game->steps[index] = step;
}

/* A step may have the fields of what it does at any grade. */
static void check_fields(struct reading reading)
{
    const char *known[3 + GRADE_COUNT * FIELD_LIMIT] = { "do", "to", "note" };
    size_t count = 3;
    uint32_t ops = 0;

    read_object(reading.node, NULL);
    for (; reading.grade < GRADE_COUNT; reading.grade++)
        ops |= BIT(read_word(STEP_FIELD(&reading, "do"), phase_op_words));
    EACH_BIT(op, ops) {
        for (const char *const *field = op_fields[op]; *field; field++)
            known[count++] = *field;
    }
    read_noted_object(reading.node, known);
}

static void compile_step(struct phase_compiler *compiler, const struct node *node, int depth,
                         int32_t index)
{
    struct reading reading = { .compiler = compiler, .node = node, .depth = depth };
    bool graded = false;

    check_fields(reading);
    EACH_MEMBER(field, node)
        graded |= is_per_grade(field.json);
    if (!graded) {
        compile_variant(&reading, index);
        return;
    }
    int32_t first = reserve_steps(compiler, node, GRADE_COUNT);

    compiler->game->steps[index] = (struct phase_step){ .op = OP_GRADED, .body = first };
    for (; reading.grade < GRADE_COUNT && node_ok(node); reading.grade++)
        compile_variant(&reading, first + (int32_t)reading.grade);
}

/* Names are not escaped, which is harmless: the path is only ever compared. */
static void write_path(struct writer *path, const struct node *node)
{
    if (!node->parent)
        return;
    write_path(path, node->parent);
    if (node->key)
        write_format(path, "/%s", node->key);
    else
        write_format(path, "/%zu", node->index);
}

/* The list's first step, or 0 if it has none. */
static int32_t compile_list(struct phase_compiler *compiler, const struct node *list, int depth)
{
    int32_t count = (int32_t)read_length(list, PHASE_LIST_LIMIT);
    struct writer path = { 0 };

    if (count && depth > PHASE_NESTING_LIMIT)
        node_fail(list, PROBLEM_OUT_OF_RANGE, "lists of steps nest at most %d deep",
                  PHASE_NESTING_LIMIT);
    int32_t first = count ? reserve_steps(compiler, list, count + 1) : 0;

    if (!first)
        return 0;
    write_path(&path, list);
    compiler->game->steps[first + count] = (struct phase_step){
        .op = OP_END,
        .body = first,
        .list = text_keep(&path, &compiler->game->base.arena),
    };
    EACH_ITEM(step, list)
        compile_step(compiler, &step, depth, first + (int32_t)step.index);
    return first;
}

void phase_compile_steps(struct phase_compiler *compiler, const struct node *list,
                         struct phase_move *move)
{
    const struct phase_game *game = compiler->game;

    move->steps = compile_list(compiler, list, 1);
    move->steps_end = move->steps && node_ok(list) ? game->step_count : 0;
    for (int32_t i = move->steps; i < move->steps_end; i++)
        move->revives |= game->steps[i].op == OP_REVIVE;
}
