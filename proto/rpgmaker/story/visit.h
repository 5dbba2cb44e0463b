/* A scene in progress: visit.c picks the lines to run, and effects.c carries them out. */
#ifndef PROTO_RPGMAKER_STORY_VISIT_H
#define PROTO_RPGMAKER_STORY_VISIT_H

#include "core/rpgmaker/battle/dictionary.h"
#include "proto/rpgmaker/story/draft.h"

struct rm_visit {
    struct rm_walker *walker;
    const struct rm_scene *scene;
    const struct rm_command *forced;
    int32_t destination;
    bool is_optional; /* The story does not depend on it. */
    bool is_chosen;   /* The player has been given a choice. */
    bool has_fought, rests, is_over;
    json_t *gain;  /* Not noted yet. */
    json_t *fight; /* The last step, until something shows that it was done. */
    size_t news;   /* Lines run for the first time. */
};

static inline uint8_t *self_switches(const struct rm_walker *walker, const struct rm_scene *scene)
{
    return &rm_memory_of(walker, scene - scene->page)->self_switches;
}

static inline int32_t destination_of(const struct rm_walker *walker,
                                     const struct rm_command *transfer)
{
    int32_t map =
        transfer->p[0] ? rm_to_id(rm_variable(walker->party, transfer->p[1])) : transfer->p[1];

    return rm_find_map(walker->world, map) ? map : 0;
}

static inline bool is_unknown(const struct rm_walker *walker, int32_t variable)
{
    return variable > 0 && variable < walker->world->game->variable_count &&
           walker->unknown[variable];
}

/* What holds however often it is done. */
void rm_visit_change_flags(struct rm_visit *visit, const struct rm_command *command);
/* What a line gives only once. */
void rm_visit_change_party(struct rm_visit *visit, const struct rm_event *event, int32_t line);
void rm_visit_note_gain(struct rm_visit *visit);

#endif
