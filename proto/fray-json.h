/*
 * The part of libfray that makes games and set-ups from a designer's files, and shows a battle as
 * the HTTP API does. A function that fails returns NULL and writes the cause into `error`.
 */
#ifndef FRAY_JSON_H
#define FRAY_JSON_H

#include <stddef.h>

struct fray_game;
struct fray_setup;
struct fray_battle;

/* libfray hides every name but these. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

struct fray_game *fray_game_open(const char *folder, char *error, size_t error_size);

struct fray_setup *fray_setup_parse(const struct fray_game *game, const char *json, char *error,
                                    size_t error_size);

/* The state as `seat` sees it, as JSON text. The caller frees it. NULL without memory. */
char *fray_battle_state(const struct fray_battle *battle, int seat);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
