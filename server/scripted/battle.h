/* What the files of this folder share. */
#ifndef SERVER_SCRIPTED_BATTLE_H
#define SERVER_SCRIPTED_BATTLE_H

#include "server/scripted/backend.h"
#include "server/scripts/game.h"

struct scripted_backend {
    struct backend calls;
    struct script_pool *pool;
    struct script_game *game;
    struct shown_battle *shown; /* Optional. */
};

/* Forks share the values inside its lists and objects, so those are replaced and never edited. */
struct live_battle {
    struct fray_battle head;
    const struct scripted_backend *backend;
    json_t *origin;  /* The request that starts it in a worker. */
    json_t *inputs;  /* The requests that followed, but for the steps. */
    json_t *reports; /* The one that it shows, then those that are not due yet. */
    /*
     * NULL unless it is a party or has one. A party has its "save" and its "options" here. Its
     * battle has them once it has ended, with the "report" that the party will show.
     */
    json_t *party;
    int64_t earlier_draws; /* Those of a party before its origin. */
};

/* Takes over `origin`. It has no report yet. */
struct live_battle *scripted_new(const struct backend *backend, const struct fray_game *game,
                                 json_t *origin);
/* The latest report, which tells where a worker stands after all the inputs. */
json_t *scripted_latest(const struct live_battle *battle);
/* Brings the head up to date with the reports. */
void scripted_refresh(struct live_battle *battle);

/* battle.c has the calls that need no worker. */
enum fray_wait scripted_step(struct fray_battle *head, int64_t horizon, struct sink *sink);
size_t scripted_slots(const struct fray_battle *head, int seat);
void scripted_view(struct writer *writer, const struct fray_battle *head, const struct view *view);
struct fray_battle *scripted_fork(const struct fray_battle *head);
void scripted_reseed(struct fray_battle *head, uint64_t seed);
void scripted_release(struct fray_battle *head);
void scripted_save(struct writer *writer, const struct fray_battle *head);
struct fray_battle *scripted_restore(const struct backend *backend, const struct fray_game *game,
                                     json_t *saved, struct problem *problem);

/* policy.c */
bool scripted_let_play(struct fray_battle *head, const struct move *move,
                       const struct policy *policy, struct choice *choice, struct sink *sink,
                       const atomic_bool *stop, struct problem *problem);
bool scripted_advise(struct writer *writer, const struct fray_battle *head, const struct move *move,
                     const struct policy *policy, struct problem *problem);

/* party.c */
/* The text of the party's save, which a worker loads as a set-up's "save". NULL if it has none. */
json_t *scripted_party_save(const struct live_battle *battle);
/* Makes a party at its menu start from its save, so that it has no inputs to play again. */
bool scripted_party_rebase(struct live_battle *party, uint64_t seed);
uint64_t scripted_party_next_seed(const struct live_battle *party);
bool scripted_can_fight(const struct fray_battle *party, struct problem *problem);
void scripted_absorb(struct fray_battle *head, const struct fray_battle *fought);
json_t *scripted_describe_party(const struct fray_battle *head);
void scripted_write_options(struct writer *writer, const struct fray_battle *party);

#endif
