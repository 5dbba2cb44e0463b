/* The example game with its maps and saves, changed for a test. In JSON text, ' stands for ". */
#ifndef TESTS_STORY_STORIES_H
#define TESTS_STORY_STORIES_H

#include "proto/lookup.h"
#include "proto/story.h"
#include "tests/support/battles.h"
#include "tests/support/test.h"

#define EXAMPLE SOURCE_DIR "/examples/rpgmaker"

enum { SALTMARSH = 1, CAUSEWAY, GULL_REST, COVE, LIGHTHOUSE };

/* Each test has one game. Change its files first; the first question loads it. */
json_t *file(const char *name);
/* Sets a member, or an entry of a list, of what a path such as "10.params" leads to in a file. */
void edit(const char *name, const char *path, const char *key, const char *json);
/* An event's lines, each written as [indent, code, parameters...]. */
json_t *lines(const char *json);
/* Adds an event with one page. `page` has its "trigger" and "conditions". */
void add_event(int map, const char *page, const char *json);

struct story *the_story(void);
/* Keeps a value until the test is over. */
json_t *keep(json_t *json);

/* The result of a study, and the text of the problem of one that is refused. */
json_t *study(const char *request);
const char *refusal(const char *request);

/* The JSON text of those members, with ' for ", as a list of lists. */
const char *table(json_t *rows, const char *const *paths);
#define TABLE(rows, ...) table(rows, WORDS(__VA_ARGS__))
const char *text_of(json_t *json);

#endif
