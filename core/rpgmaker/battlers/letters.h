/* The letters that tell "Bat A" from "Bat B", which script sees in an enemy's name. */
#ifndef CORE_RPGMAKER_BATTLERS_LETTERS_H
#define CORE_RPGMAKER_BATTLERS_LETTERS_H

#include "core/rpgmaker/battle/battle.h"

enum { RM_LETTER_SIZE = 4 };

/* Gives each living enemy that has no letter the next one for its name. */
void rm_assign_letters(struct rm_battle *battle);
/* Before it transforms into the enemy with that id. It keeps its letter if it keeps its name. */
void rm_give_up_letter(struct rm_battle *battle, struct rm_battler *enemy, int32_t id);
/* What follows its name, which is nothing unless others have had that name. */
void rm_write_letter(const struct rm_battle *battle, const struct rm_battler *who,
                     char text[RM_LETTER_SIZE]);

#endif
