/*
 * How the fight is likely to go. The player sees it as a race: the party kills the enemies one by
 * one, first those that do the most harm for the time they take, and each does harm until it falls.
 * Everything is then worth the HP that it saves the party. Time is in turns, which in time-progress
 * battles are those of the party's fastest member.
 */
#ifndef CORE_RPGMAKER_SKILLED_OUTLOOK_H
#define CORE_RPGMAKER_SKILLED_OUTLOOK_H

#include "core/rpgmaker/skilled/threat.h"

/* The members marked "planned" take in the commands that are already chosen. */
struct rm_foe {
    const struct rm_battler *who;
    double hp, survival; /* Planned: its HP if it survives, and the chance that it does. */
    double novelty;      /* Planned: how much another state on it is still worth. */
    double threat, next; /* The harm of its usual turn, and its damage before we choose again. */
    double mending;
    double power;       /* The party's damage to it in a turn. */
    double grain;       /* Fewer HP than these still take one whole action. */
    double wait, turns; /* Until the party turns to it, and from then until it falls. */
    double turn_worth;  /* Of felling it a turn sooner: its threat, and that of those after it. */
    double hp_worth;
    double focus; /* Planned: from 0 to 1, how fit it is to be singled out now. */
};

struct rm_ally {
    const struct rm_battler *who;
    double hp, novelty; /* Planned. */
    double share;       /* Of the living party's damage. */
    struct rm_damage_odds usual, next;
    double need;       /* From 0 to 1: how likely its HP is to matter before the end. */
    double death_cost; /* Or the worth of its revival. */
};

struct rm_outlook {
    struct rm_view view;
    struct rm_foe foes[RM_TROOP_LIMIT]; /* By index; only those of the living are filled in. */
    struct rm_ally allies[RM_FRONT_LIMIT];
    double turns, loss; /* Until the end. */
    double next;        /* The troop's damage before we choose again. */
    double shortfall;   /* The healing that the party will need. */
    double hp_worth;    /* Of the first foe. */
    double mean_max_hp;
    double thrift; /* From 0 to 1: how much later fights count. */
};

/* Fills in all but `view`, which must be open. `chooser` sets the pace of time-progress. */
void rm_look_out(struct rm_outlook *outlook, const struct rm_battler *chooser, size_t fights_ahead);

/* Works out each foe's `focus` again. */
void rm_refocus(struct rm_outlook *outlook);

#endif
