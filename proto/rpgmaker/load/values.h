/*
 * Values of a database, read as the engine's JavaScript would use them. What it makes of "5" or
 * null depends on what it does with the field, so there is a reader for each use. A value that
 * would turn into nonsense there raises a problem.
 */
#ifndef PROTO_RPGMAKER_LOAD_VALUES_H
#define PROTO_RPGMAKER_LOAD_VALUES_H

#include "proto/reader.h"

/* Multiplied or compared by size: "5" is 5, true is 1 and null is 0. */
double rm_read_factor(const struct node *node);
/* The same for a whole number in a range. */
int32_t rm_read_count(const struct node *node, int32_t min, int32_t max);
/* Added: like a factor, but text is refused, as the engine would join it to the sum. */
double rm_read_term(const struct node *node);
/* The same for a whole number in a range. */
int32_t rm_read_whole_term(const struct node *node, int32_t min, int32_t max);
/* Matched exactly, which text never is. `unmatched` stands for null or no value. */
int32_t rm_read_code(const struct node *node, int32_t unmatched);
/* Used in ways that agree only on a number, so nothing else is taken. */
int32_t rm_read_exact(const struct node *node);
/* An index into a table: "5" is 5, and null or no value is 0. */
int32_t rm_read_id(const struct node *node);
/* Truthy or not. Text is refused unless it is empty or "true": "false" would be true. */
bool rm_read_flag(const struct node *node);
/* As String() gives it, and "" for null or no value. Lives in the arena. */
const char *rm_read_string(const struct node *node, struct arena *arena);

/* Never fails: the whole part of what a value converts to, or 0. */
int32_t rm_integer_of(const json_t *json);

/* Zeroed room for the entries of a list, which may be absent. */
NEVER_NULL void *rm_allocate_list(const struct node *list, size_t limit, size_t size,
                                  struct arena *arena, size_t *count);

#endif
