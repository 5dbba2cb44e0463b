/* Looks names up in the language's own tables and the host's. */
#ifndef CORE_SCRIPT_NAMES_H
#define CORE_SCRIPT_NAMES_H

#include "core/script/host.h"

enum { SCRIPT_NAMESAKE_LIMIT = 24 };

/* Everything that has one name. */
struct script_selector {
    struct script_span name;
    script_type stock; /* The kinds that have it in the real engine. */
    uint32_t count;
    const struct script_member *members[SCRIPT_NAMESAKE_LIMIT];
};

extern const struct script_member script_array_members[], script_basic_members[];
extern const struct script_stock script_standard_names[];

void script_select(const struct script_host *host, struct script_span name,
                   struct script_selector *selector);

/* The first member that one of `owners` has in that role, or NULL. */
static inline const struct script_member *script_find(const struct script_selector *selector,
                                                      script_type owners, uint32_t role)
{
    for (uint32_t i = 0; i < selector->count; i++) {
        if ((selector->members[i]->owners & owners) && (selector->members[i]->flags & role))
            return selector->members[i];
    }
    return NULL;
}

/* The name of `owners` that `name` is most likely a slip for; empty if none is close. */
struct script_span script_suggest(const struct script_host *host, script_type owners,
                                  struct script_span name);

#endif
