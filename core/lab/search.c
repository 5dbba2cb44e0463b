#include "core/lab/search.h"

#include "core/lab/bot.h"

const struct policy *search_policy_new(const struct ruleset *rules, int budget, struct arena *arena)
{
    (void)budget;
    (void)arena;
    return usual_policy(rules);
}
