/* Turns a game's steps and tests into the flat arrays that battles run. */
#ifndef PROTO_PHASE_COMPILE_H
#define PROTO_PHASE_COMPILE_H

#include "proto/phase/phase.h"

enum {
    PHASE_CODE_LIMIT = 100000, /* Steps in a game, and tests likewise. */
    PHASE_LIST_LIMIT = 1000,   /* Rows in a table, steps in a list. */
    PHASE_TEST_LIMIT = 32,     /* Parts of one test. */
};

/* Whose steps are being read. */
enum phase_author { BY_PARTY, BY_ENEMY, BY_DEATH_EVENT };

/* `game->steps` and `game->tests` grow with malloc() until phase_compile_end(). */
struct phase_compiler {
    struct phase_game *game;
    int32_t test_count;
    enum phase_author author;
    struct phase_variables *variables;
    bool in_menu; /* The test is also read between actions, where nothing may be drawn. */
};

void phase_compile_begin(struct phase_compiler *compiler, struct phase_game *game);
void phase_compile_end(struct phase_compiler *compiler);

/* Sets the move's `steps`, `steps_end` and `revives`. */
void phase_compile_steps(struct phase_compiler *compiler, const struct node *list,
                         struct phase_move *move);
/* 0 if it is absent. */
int32_t phase_compile_test(struct phase_compiler *compiler, const struct node *node);
int32_t phase_read_variable(struct phase_compiler *compiler, const struct node *node);

struct phase_amount phase_read_amount(struct phase_compiler *compiler, const struct node *node);
/* A list that may be absent. */
struct phase_scales phase_read_scales(struct phase_compiler *compiler, const struct node *list,
                                      bool takes_tests);

/* A name that a game gives to something of its own. */
bool phase_check_name(const struct node *place, const char *name);
/* One word or a list of them, as a set. */
uint32_t phase_read_set(const struct node *node, const char *const *words);
/* The same for positions up to `last`. */
uint32_t phase_read_positions(const struct node *node, enum phase_position last);

#endif
