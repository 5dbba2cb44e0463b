#include "proto/policies.h"

#include "core/policy/search.h"
#include "proto/codec.h"

#include <string.h>

enum { POLICY_LIMIT = 16 };

static const struct policy *read_search(const struct fray_game *game, const struct node *settings,
                                        struct arena *arena)
{
    int budget =
        read_int_or(MEMBER(settings, "budget"), 1, SEARCH_BUDGET_LIMIT, SEARCH_USUAL_BUDGET);

    if (settings->json)
        read_object(settings, WORDS("name", "budget"));
    return search_policy_new(game->rules, budget, arena);
}

/* A policy that has no settings. An unknown name is told those that the game has. */
static const struct policy *read_plain(const struct ruleset *rules, const struct node *name,
                                       const struct node *settings)
{
    const struct policy *policies[POLICY_LIMIT] = { &random_policy, &attack_policy };
    const char *names[POLICY_LIMIT] = { NULL };
    size_t count = 2;

    for (const struct policy *const *own = rules->policies; own && *own; own++)
        policies[count++] = *own;
    for (size_t i = 0; i < count; i++)
        names[i] = policies[i]->name;
    names[count] = SEARCH_NAME;
    if (strcmp(read_text(name), "rules") == 0)
        node_fail(settings, PROBLEM_UNSUPPORTED, "the %s ruleset has no lists of rules",
                  rules->name);
    int index = read_word(name, names);

    if (settings->json)
        read_object(settings, WORDS("name"));
    return policies[index];
}

const struct policy *read_policy(const struct fray_game *game, const struct node *node,
                                 struct arena *arena)
{
    const struct codec *codec = codec_of(game);
    const struct policy *policy = NULL;
    struct node settings = *node;
    struct node name = *node;

    if (!node->json)
        return usual_policy(game->rules);
    if (json_is_object(node->json))
        name = node_member(node, "name");
    else
        settings.json = NULL;
    const char *text = read_text(&name);

    if (strcmp(text, SEARCH_NAME) == 0)
        policy = read_search(game, &settings, arena);
    else if (codec->read_policy && node_ok(node))
        policy = codec->read_policy(game, text, &settings, arena);
    if (!policy)
        policy = read_plain(game->rules, &name, &settings);
    return node_ok(node) ? policy : NULL;
}
