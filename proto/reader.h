/*
 * Reads typed values out of parsed JSON and, where one is wrong, raises a problem that names the
 * file, the pointer and the cause. A read that fails returns a harmless value in range, so a caller
 * may read many fields and look at the problem once. `null` counts as absent, and 5.0 as 5.
 */
#ifndef PROTO_READER_H
#define PROTO_READER_H

#include "core/game.h"
#include "proto/problem.h"

#include <jansson.h>

/* A value and the way to it. It points at its parent, which must outlive it. */
struct node {
    json_t *json; /* NULL if absent. */
    const struct node *parent;
    const char *key; /* NULL in an array; at the root, the file's name or NULL. */
    size_t index;
    struct problem *problem;
};

struct node node_root(json_t *json, const char *file, struct problem *problem);
struct node node_member(const struct node *object, const char *key);
struct node node_item(const struct node *array, size_t index);

/* Temporaries that last until the end of the enclosing block. */
#define MEMBER(object, key) ((const struct node[]){ node_member(object, key) })
#define ITEM(array, index) ((const struct node[]){ node_item(array, index) })

/* Declares `item` and visits each item of an array, or none if it is absent, until a problem. */
#define EACH_ITEM(item, array)                                                 \
    for (struct node item = node_first_item(array); node_visits_item(&(item)); \
         (item) = node_item((item).parent, (item).index + 1))

/* The same for the members of an object; the name is in `member.key`. */
#define EACH_MEMBER(member, object)                                                          \
    for (struct node member = node_first_member(object); (member).key && node_ok(&(member)); \
         (member) = node_next_member(&(member)))

/* For JSON that needs no checks. Unlike jansson's loops, these declare their variables. */
#define EACH_JSON_ITEM(index, item, array)                                \
    for (size_t index = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (json_t *item = NULL; (item = json_array_get(array, index)); index++)
#define EACH_JSON_MEMBER(key, value, object)                                    \
    for (const char *key = "", *key##_once = ""; key##_once; key##_once = NULL) \
        for (json_t *value = NULL; key; key = NULL)                             \
            json_object_foreach(object, key, value)

struct node node_first_item(const struct node *array);
bool node_visits_item(const struct node *item);
struct node node_first_member(const struct node *object);
struct node node_next_member(const struct node *member);

static inline bool node_ok(const struct node *node)
{
    return node->problem->kind == PROBLEM_NONE;
}

/* Raises a problem at this node and returns false. */
PRINTF_LIKE(3, 4)
bool node_fail(const struct node *node, enum problem_kind kind, const char *format, ...);

/* Lists of words end in NULL. */
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The index of the word that the first `length` bytes of a text are, or -1. */
int find_word(const char *text, size_t length, const char *const *words);

/* True for an object with no other members than `known`; NULL allows any. */
bool read_object(const struct node *node, const char *const *known);
/* The same, but false with no problem if it is absent. */
bool read_optional_object(const struct node *node, const char *const *known);
/* The length of an array of at most `limit` items; 0 if it is absent. */
size_t read_length(const struct node *node, size_t limit);

/* These fail on an absent value. */
int64_t read_integer(const struct node *node, int64_t min, int64_t max);
int read_int(const struct node *node, int min, int max);
double read_number(const struct node *node, double min, double max);
const char *read_text(const struct node *node);                   /* Owned by the JSON. */
int read_word(const struct node *node, const char *const *words); /* Its index. */
/* A row by its id or its name. An ambiguous or unknown name gets the nearest ones. -1 on failure.
 */
int32_t read_row(const struct node *node, const struct table *table);
/* The same for the name of a member, or for what was typed on a command line. */
int32_t read_row_text(const struct node *place, const char *text, const struct table *table);

/* These give `otherwise` for an absent value. */
int read_int_or(const struct node *node, int min, int max, int otherwise);
double read_number_or(const struct node *node, double min, double max, double otherwise);
bool read_bool_or(const struct node *node, bool otherwise);
const char *read_text_or(const struct node *node, const char *otherwise);
int read_word_or(const struct node *node, const char *const *words, int otherwise);

#endif
