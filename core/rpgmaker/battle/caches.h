/*
 * What a battle keeps so as not to work it out again. It all follows from the rest, so a snapshot
 * leaves it out, and zeroed it holds nothing.
 */
#ifndef CORE_RPGMAKER_BATTLE_CACHES_H
#define CORE_RPGMAKER_BATTLE_CACHES_H

#include "core/rpgmaker/data/database.h"

enum { RM_KEPT_SKILLS = 30 };

/* Where a battler is in its battle, in bytes; 0 is nobody. */
typedef uint32_t rm_ref;

/* A charging gauge is not added to in each frame. It owes the additions until someone looks. */
struct rm_pace {
    double rate;             /* What a frame adds to any of the battler's gauges. */
    uint32_t frames_to_fill; /* From empty. */
    bool is_owed;            /* The charge lacks the frames after `since`. */
    int64_t since;
    uint64_t lane; /* Its bit in the track's masks. */
};

/* Each battler's next frame in which its gauges do more than charge. */
struct rm_track {
    double reference;    /* The speed that the rates follow from; 0 once that may have changed. */
    int64_t frame;       /* How many the gauges have run, since the battle was made or restored. */
    uint64_t watched;    /* The lanes that each frame looks at, whatever is due. */
    uint64_t lingering;  /* Those that the last frame looked at in vain. */
    int64_t next;        /* The first of `due`, or 0 if that is not known, */
    uint64_t next_lanes; /* and whose it is. */
    size_t count;        /* Of lanes. */
};

/* Only a time-progress battle has room for these. */
struct rm_lane {
    int64_t due;
    rm_ref battler;
};

/* The figures of one battler's steady skill against one opponent; see actions/matchup.h. */
struct rm_matchup {
    uint64_t key; /* Of the skill, and the two battlers as they were. */
    uint32_t last_hit, first_unevaded, first_uncritical; /* Outputs of the generator. */
    uint32_t damage, amplitude; /* Rounded, of a hit that is neither critical nor guarded. */
};

/* A battler has one for its normal attack on each opponent, and one for its last other skill. */
enum { RM_MATCHUPS_SIZE = 2 * sizeof(struct rm_matchup) };

/* No page can start while this enemy has more than that percentage of its HP. */
struct rm_page_watch {
    rm_ref enemy; /* 0 if the pages wait for anything else. */
    double percent;
};

/* The skills that Auto Battle weighs for an actor, if it can use them. */
struct rm_kept_skills {
    bool are_known;
    bool are_listed; /* False if they must be listed afresh for each pick. */
    uint8_t count;   /* Of its rm_kept_ids(). */
};

#endif
