/* A worker's report on a battle, which stays the JSON that it came as. */
#ifndef SERVER_SCRIPTED_REPORT_H
#define SERVER_SCRIPTED_REPORT_H

#include "proto/codec.h"

/* A game's scripts wrote it, so this must first check it, and bring its figures into range. */
bool report_accept(json_t *report, const json_t *previous, const struct fray_game *game,
                   struct problem *problem);

int64_t report_count(const json_t *report, const char *name);
enum fray_outcome report_outcome(const json_t *report);
json_t *report_request(const json_t *report);
/* Whether the battle waits for nothing but time. */
bool report_is_running(const json_t *report);
bool report_asks_choice(const json_t *report);

/* A new report in which the battle has ended where `report` left it. `error` may be NULL. */
json_t *report_ended(json_t *report, enum fray_outcome outcome, const char *error);

/* As write_state(). */
void report_write_state(struct writer *writer, json_t *report, const struct fray_battle *head,
                        const struct view *view);

#endif
