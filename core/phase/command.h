/* What the heroes may be told to do (section P). */
#ifndef CORE_PHASE_COMMAND_H
#define CORE_PHASE_COMMAND_H

#include "core/phase/battle.h"

enum {
    PHASE_OPTION_LIMIT = PHASE_HERO_LIMIT * (PHASE_SKILL_LIMIT + PHASE_BAG_LIMIT + VERB_FLEE + 1),
};

/* Why a command is illegal, in the part of it that `field` names. Zeroed, it is legal. */
struct phase_refusal {
    const char *field, *reason;
};

struct phase_cost phase_cost(const struct phase_battle *b, const struct phase_actor *hero,
                             const struct phase_move *skill);
/* The actors at which a hero or a companion may aim a move (P2). */
uint32_t phase_legal_targets(const struct phase_battle *b, int user, const struct phase_move *move);
/* The move of an attack, a skill or an item. */
struct row phase_command_move(const struct phase_battle *b, const struct fray_command *command);
bool phase_aims_at_enemy(const struct phase_battle *b, const struct fray_command *command);

/*
 * All legal commands but flight: first the attacks, then the passes. `rearranging` says whether to
 * list rotations and swaps.
 */
size_t phase_options(const struct phase_battle *b, bool rearranging, struct fray_option *options,
                     size_t room);
/* Starts a command, or refuses it with nothing changed. FRAY_NO_TARGET takes the first target. */
struct phase_refusal phase_submit(struct phase_battle *b, const struct fray_command *command,
                                  enum phase_grade grade);
/* The same for a command whose hero and verb are known to be legal. */
struct phase_refusal phase_aim_and_submit(struct phase_battle *b,
                                          const struct fray_command *command,
                                          enum phase_grade grade);

#endif
