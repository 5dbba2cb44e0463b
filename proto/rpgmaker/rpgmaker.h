/* The parts of the RPG Maker codec that deal with battles and parties; see proto/codec.h. */
#ifndef PROTO_RPGMAKER_RPGMAKER_H
#define PROTO_RPGMAKER_RPGMAKER_H

#include "proto/rpgmaker/party/party.h"

/* By enum rm_gauge_stage, rm_advantage and rm_request. They are stored too. */
extern const char *const rm_stage_words[], *const rm_advantage_words[], *const rm_request_words[];
extern const char *const rm_state_fields[];

struct fray_setup *rm_read_setup(const struct fray_game *base, const struct node *node,
                                 const struct setup_context *context);
struct fray_setup *rm_read_party_setup(const struct fray_game *base, const struct node *node);

void rm_write_state(struct writer *writer, const struct fray_battle *base, const struct view *view);
void rm_write_request(struct writer *writer, const struct rm_battle *battle);
void rm_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                      const struct fray_command *command);
bool rm_write_odds(struct writer *writer, const struct fray_battle *base, const struct node *node);
void rm_write_party_options(struct writer *writer, const struct fray_battle *base);

/* For a message. `from_list` is false for Attack and Guard; `actor` may be NULL for an item. */
const char *rm_why_unusable(const struct rm_battle *battle, const struct rm_battler *actor,
                            const struct rm_usable *usable, bool from_list);

/* Reads one command that the request offers to any of its members. */
bool rm_read_option(const struct rm_battle *battle, const struct node *node,
                    struct fray_command *command);

/* For a battle, and for a party. */
bool rm_command_battle(struct rm_battle *battle, const struct node *commands, struct sink *sink);
bool rm_command_party(struct rm_battle *party, const struct node *commands, struct sink *sink);
/* One `choose` command of either. */
bool rm_answer_choice(struct rm_battle *battle, const struct node *command, struct sink *sink);

void rm_save(struct writer *writer, const struct fray_battle *base);
struct fray_battle *rm_restore(const struct fray_game *base, const struct node *saved);
bool rm_check_snapshot(struct fray_battle *battle, const struct node *saved);

struct fray_game *rm_load(json_t *files, struct problem *problem);

#endif
