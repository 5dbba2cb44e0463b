/* The parts of the phase ruleset's codec. */
#ifndef PROTO_PHASE_PHASE_H
#define PROTO_PHASE_PHASE_H

#include "core/phase/battle.h"
#include "proto/codec.h"
#include "proto/game_file.h"

extern const struct codec phase_codec;

struct fray_game *phase_load(json_t *files, struct problem *problem);
void phase_review(struct phase_game *game);

/* The fields that a set-up, an encounter and a game's `start` have in common. */
#define PHASE_PLAN_FIELDS                                                                        \
    "party", "formation", "companions", "tp", "max_tp", "items", "bag_capacity", "gold", "rank", \
        "exp", "needed", "charms", "opening", "hard", "hardest", "elite", "perfect_only",        \
        "can_flee", "can_escape", "no_exp", "max_turns", "exp_percent", "exp_cap", "top_rank",   \
        "profile", "arena_conditions"

void phase_default_plan(const struct phase_game *game, struct phase_plan *plan);
/* Changes in a plan what those fields say. */
void phase_read_plan(const struct phase_game *game, const struct node *node,
                     struct phase_plan *plan);
void phase_read_enemy_list(const struct phase_game *game, const struct node *list,
                           struct phase_plan *plan);
/* Of a hero or a party member: "skills" adds to the kit's, and "medals" replaces its own. */
void phase_read_kit(const struct phase_game *game, const struct node *node, struct phase_kit *kit);
struct fray_setup *phase_read_setup(const struct fray_game *game, const struct node *setup,
                                    const struct setup_context *context);

void phase_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                         const struct fray_command *command);
bool phase_command(struct fray_battle *battle, int seat, const struct node *commands,
                   struct sink *sink);
void phase_write_request(struct writer *writer, const struct phase_battle *b);
void phase_write_state(struct writer *writer, const struct fray_battle *battle,
                       const struct view *view);
extern const char *const phase_state_fields[];

void phase_save(struct writer *writer, const struct fray_battle *battle);
struct fray_battle *phase_restore(const struct fray_game *game, const struct node *saved);
bool phase_check_snapshot(struct fray_battle *battle, const struct node *saved);

#endif
