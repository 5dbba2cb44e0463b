/* Reads tests (X4), and the names and sets of words that they share with steps. */
#include "proto/phase/compile.h"

/* ':' is kept for the names that the loader gives to moves. */
bool phase_check_name(const struct node *place, const char *name)
{
    if (strchr(name, ':'))
        return node_fail(place, PROBLEM_INVALID, "a name cannot contain \":\"");
    return game_file_check_name(place, name);
}

uint32_t phase_read_set(const struct node *node, const char *const *words)
{
    uint32_t set = 0;

    if (json_is_string(node->json))
        return BIT(read_word(node, words));
    EACH_ITEM(item, node)
        set |= BIT(read_word(&item, words));
    return set;
}

uint32_t phase_read_positions(const struct node *node, enum phase_position last)
{
    const char *words[AT_RANDOM + 2] = { NULL };

    memcpy(words, phase_position_words, (last + 1) * sizeof *words);
    return phase_read_set(node, words);
}

int32_t phase_read_variable(struct phase_compiler *compiler, const struct node *node)
{
    struct phase_variables *variables = compiler->variables;
    const char *name = read_text(node);

    for (int32_t i = 0; i < variables->count; i++) {
        if (!strcmp(variables->names[i], name))
            return i;
    }
    if (variables->count == PHASE_VARIABLE_LIMIT)
        node_fail(node, PROBLEM_OUT_OF_RANGE, "%s at most %d variables",
                  compiler->author == BY_PARTY ? "heroes and companions together have"
                                               : "an enemy has",
                  PHASE_VARIABLE_LIMIT);
    if (!node_ok(node) || !phase_check_name(node, name))
        return 0;
    variables->names[variables->count] = arena_text(&compiler->game->base.arena, name);
    return variables->count++;
}

/* The first of `count` new tests, or 0. `root` is the test that they are part of. */
static int32_t reserve_tests(struct phase_compiler *compiler, const struct node *node, int32_t root,
                             int32_t count)
{
    int32_t first = compiler->test_count;

    if (first + count - root > PHASE_TEST_LIMIT)
        node_fail(node, PROBLEM_OUT_OF_RANGE, "a test has at most %d parts", PHASE_TEST_LIMIT);
    if (first + count > PHASE_CODE_LIMIT)
        node_fail(node, PROBLEM_TOO_LARGE, "a game has at most %d tests", PHASE_CODE_LIMIT);
    if (!node_ok(node))
        return 0;
    compiler->game->tests = memory_extend(compiler->game->tests, (size_t)first, (size_t)count,
                                          sizeof(struct phase_test));
    compiler->test_count += count;
    return first;
}

/* A test is an object with one member that names its kind. */
static enum phase_test_kind read_kind(const struct node *node)
{
#define X(constant, word) #word,
    read_object(node, WORDS(PHASE_TESTS(X) "on", "equals", "at_least", "at_most"));
#undef X
    int found = -1;

    for (int kind = 0; kind < TEST_KIND_COUNT; kind++) {
        const struct node *member = MEMBER(node, phase_test_words[kind]);

        if (member->json && found >= 0)
            node_fail(member, PROBLEM_INVALID,
                      "one test cannot be both %s and %s; join two with \"all\"",
                      phase_test_words[found], member->key);
        if (member->json)
            found = kind;
    }
    if (found < 0)
        node_fail(node, PROBLEM_MISSING_FIELD, "a test must say what it tests, such as \"chance\"");
    return found < 0 ? IF_CHANCE : (enum phase_test_kind)found;
}

static bool is_about_an_actor(enum phase_test_kind kind)
{
    return kind >= IF_HAS && kind <= IF_HP_PERCENT_AT_MOST;
}

static void check_fit(const struct phase_compiler *compiler, const struct node *node,
                      enum phase_test_kind kind)
{
    const char *word = phase_test_words[kind];

    if (is_about_an_actor(kind))
        read_object(node, WORDS(word, "on"));
    else if (kind == IF_VAR)
        read_object(node, WORDS(word, "equals", "at_least", "at_most"));
    else
        read_object(node, WORDS(word));
    if (compiler->in_menu && kind <= IF_BLOCKED)
        node_fail(MEMBER(node, word), PROBLEM_INVALID,
                  "%s cannot decide max_hp, cost or pay_with_hp, which must be known between "
                  "actions",
                  word);
}

static void read_variable_range(const struct node *node, struct phase_test *test)
{
    const int limit = PHASE_VALUE_LIMIT;
    const struct node *equals = MEMBER(node, "equals");
    const struct node *at_least = MEMBER(node, "at_least");
    const struct node *at_most = MEMBER(node, "at_most");

    if (!equals->json && !at_least->json && !at_most->json)
        node_fail(node, PROBLEM_MISSING_FIELD, "a var test needs equals, at_least or at_most");
    test->min = read_int_or(at_least, -limit, limit, -limit);
    test->max = read_int_or(at_most, -limit, limit, limit);
    if (equals->json) {
        test->min = phase_max(test->min, read_int(equals, -limit, limit));
        test->max = phase_min(test->max, read_int(equals, -limit, limit));
    }
}

static void read_operand(const struct node *operand, struct phase_test *test)
{
    switch (test->kind) {
    case IF_CHANCE:
    case IF_NUMBER_BELOW:
    case IF_HP_PERCENT_AT_MOST:
        test->max = read_int(operand, 0, 100);
        break;
    case IF_GRADE:
        test->set = phase_read_set(operand, phase_grade_words);
        break;
    case IF_HAS:
        test->set = phase_read_set(operand, phase_condition_words);
        break;
    case IF_POSITION:
        test->set = phase_read_positions(operand, AT_AWAY);
        break;
    case IF_ROUND_AT_LEAST:
        test->min = read_int(operand, 0, PHASE_BIG_LIMIT);
        test->max = INT32_MAX;
        break;
    case IF_ENEMIES_AT_MOST:
    case IF_HP_AT_MOST:
        test->max = read_int(operand, 0, PHASE_BIG_LIMIT);
        break;
    case IF_PLACE:
        test->min = test->max = read_int(operand, 0, PHASE_HERO_LIMIT - 1);
        break;
    default:
        test->min = test->max = read_bool_or(operand, false);
    }
}

static void compile_into(struct phase_compiler *compiler, const struct node *node, int32_t root,
                         int32_t index)
{
    struct phase_test test = { .kind = read_kind(node) };
    const struct node *operand = MEMBER(node, phase_test_words[test.kind]);

    check_fit(compiler, node, test.kind);
    test.on_target = read_word_or(MEMBER(node, "on"), WORDS("self", "target"), 0);
    if (test.kind == IF_NOT) {
        test.first = reserve_tests(compiler, operand, root, 1);
        if (node_ok(node))
            compile_into(compiler, operand, root, test.first);
    } else if (test.kind == IF_ALL || test.kind == IF_ANY) {
        test.count = (int32_t)read_length(operand, PHASE_TEST_LIMIT);
        test.first = reserve_tests(compiler, operand, root, test.count);
        EACH_ITEM(part, operand)
            compile_into(compiler, &part, root, test.first + (int32_t)part.index);
    } else if (test.kind == IF_VAR) {
        test.variable = phase_read_variable(compiler, operand);
        read_variable_range(node, &test);
    } else {
        read_operand(operand, &test);
    }
    compiler->game->tests[index] = test;
}

int32_t phase_compile_test(struct phase_compiler *compiler, const struct node *node)
{
    int32_t index = node->json ? reserve_tests(compiler, node, compiler->test_count, 1) : 0;

    if (index)
        compile_into(compiler, node, index, index);
    return index;
}
