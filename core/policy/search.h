/*
 * The `search` policy. At each decision it tries its options on reseeded forks, so it learns the
 * odds but never the battle's own rolls, and keeps those that turn out best.
 */
#ifndef CORE_POLICY_SEARCH_H
#define CORE_POLICY_SEARCH_H

#include "core/ruleset.h"

#define SEARCH_NAME "search"

enum { SEARCH_USUAL_BUDGET = 800, SEARCH_BUDGET_LIMIT = 10000 };

/* `budget` is about how many forks it plays for a decision; in a long fight it plays fewer. */
const struct policy *search_policy_new(const struct ruleset *rules, int budget,
                                       struct arena *arena);

/* The same search as it played in release 0.1.0, which its logs need in order to replay. */
const struct policy *search_policy_as_original(const struct policy *search,
                                               const struct ruleset *rules, struct arena *arena);

#endif
