/* The table of the story's parts, and the parties that the editor itself defines. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/rpgmaker/load/parts.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/save/save.h"
#include "proto/rpgmaker/story/maps.h"
#include "proto/rpgmaker/story/story.h"

#include <stdlib.h>

/* Takes over the party. */
static json_t *describe(struct rm_battle *party)
{
    json_t *setup = rm_describe_party(party);

    free(party);
    return setup;
}

static void add_tester(struct rm_battle *party, const json_t *tester)
{
    struct rm_battler *actor = rm_actor(party, rm_integer_of(json_object_get(tester, "actorId")));
    int32_t ids[RM_SLOT_LIMIT];

    if (!actor)
        return;
    for (size_t slot = 0; slot < RM_SLOT_LIMIT; slot++)
        ids[slot] = rm_integer_of(json_array_get(json_object_get(tester, "equips"), slot));
    rm_change_level(party, actor, rm_integer_of(json_object_get(tester, "level")), false);
    rm_init_equips(party, actor, ids, RM_SLOT_LIMIT);
    rm_recover_all(party, actor);
    rm_join(party, actor->id);
}

/* The editor's Battle Test also fills the bag with every item, which no player has. */
static json_t *test_party(const struct fray_game *game, json_t *files)
{
    struct rm_battle *party = rm_empty_party((const struct rm_game *)game);
    json_t *tester = NULL;
    size_t index = 0;

    json_array_foreach(json_object_get(json_object_get(files, RM_SYSTEM_FILE), "testBattlers"),
                       index, tester)
        add_tester(party, tester);
    return describe(party);
}

static json_t *starting_party(const struct fray_game *game)
{
    return describe(rm_starting_party((const struct rm_game *)game));
}

const struct story_codec rm_story_codec = {
    .read_maps = rm_read_maps,
    .sift_maps = rm_sift_maps,
    .outline = rm_outline,
    .draft_route = rm_draft_route,
    .travellers = &rm_traveller_codec,
    .find_home = rm_find_home,
    .list_saves = rm_list_saves,
    .open_save = rm_open_save,
    .read_save = rm_read_save,
    .test_party = test_party,
    .starting_party = starting_party,
};
