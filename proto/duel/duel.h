/* The parts of the duel's codec; proto/codec.h says what each must do. */
#ifndef PROTO_DUEL_DUEL_H
#define PROTO_DUEL_DUEL_H

#include "core/duel/duel.h"
#include "proto/codec.h"
#include "proto/game_file.h"

extern const struct codec duel_codec;

/* load.c */
struct fray_game *duel_load(json_t *files, struct problem *problem);

/* review.c */
void duel_review(struct duel_game *game);

/* setup.c */
struct fray_setup *duel_read_setup(const struct fray_game *game, const struct node *setup,
                                   const struct setup_context *context);
void duel_aim_setup(const struct fray_game *game, json_t *setup, int32_t troop, int level);

/* play.c */
void duel_write_command(struct writer *writer, const struct fray_battle *battle, int seat,
                        const struct fray_command *command);
bool duel_command(struct fray_battle *battle, int seat, const struct node *commands,
                  struct sink *sink);
void duel_write_state(struct writer *writer, const struct fray_battle *battle,
                      const struct view *view);

/* store.c */
void duel_save(struct writer *writer, const struct fray_battle *battle);
struct fray_battle *duel_restore(const struct fray_game *game, const struct node *saved);
bool duel_check_snapshot(struct fray_battle *battle, const struct node *saved);

/* By enum duel_driver; ends in NULL. */
extern const char *const duel_driver_names[];

#endif
