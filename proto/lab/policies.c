#include "proto/lab/policies.h"

#include "proto/codec.h"

enum { POLICY_LIMIT = 16 };

/* Lists the policies that need no settings, and their names, which end in NULL. */
static void list_plain(const struct ruleset *rules, const struct policy **policies,
                       const char **names)
{
    size_t count = 0;

    policies[count++] = &random_policy;
    policies[count++] = &attack_policy;
    for (const struct policy *const *own = rules->policies; own && *own; own++)
        policies[count++] = *own;
    for (size_t i = 0; i < count; i++)
        names[i] = policies[i]->name;
    names[count] = NULL;
}

const struct policy *read_policy(const struct fray_game *game, const struct node *node,
                                 struct arena *arena)
{
    const struct policy *policies[POLICY_LIMIT];
    const char *names[POLICY_LIMIT];

    (void)arena;
    if (!node->json)
        return usual_policy(game->rules);
    list_plain(game->rules, policies, names);
    int index = read_word(json_is_object(node->json) ? MEMBER(node, "name") : node, names);

    return node_ok(node) ? policies[index] : NULL;
}
