/* Where on a map each random encounter is met, and how dangerous troops are. */
#include "core/rpgmaker/battle/battle.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/story/world.h"

bool rm_is_real_troop(const struct rm_game *game, int32_t troop)
{
    return rm_troop_danger(game, troop) > 0;
}

/* Bosses differ from the enemies around them mostly in HP, so that counts for less. */
double rm_troop_danger(const struct rm_game *game, int32_t troop)
{
    double hp = 0;
    double power = 0;

    for (size_t i = 0; rm_exists(game, TABLE_TROOPS, troop) && i < game->troops[troop].member_count;
         i++) {
        int32_t enemy = game->troops[troop].members[i].enemy;

        if (!rm_exists(game, TABLE_ENEMIES, enemy))
            continue;
        const double *params = game->enemies[enemy].params;

        hp += rm_max(params[RM_MHP], 1);
        power = rm_max(power, rm_max(rm_max(params[RM_ATK], params[RM_MAT]), 1));
    }
    return sqrt(sqrt(hp * power * power * power));
}

static bool is_met_in(const json_t *regions, int32_t region)
{
    for (size_t i = 0; i < json_array_size(regions); i++) {
        if (rm_integer_of(json_array_get(regions, i)) == region)
            return true;
    }
    return !json_array_size(regions);
}

static json_t *encounters_in(const struct node *list, int32_t region)
{
    json_t *encounters = json_array();

    EACH_ITEM(entry, list) {
        int32_t weight = rm_read_count(MEMBER(&entry, "weight"), 0, RM_WEIGHT_LIMIT);

        if (weight && is_met_in(MEMBER(&entry, "regionSet")->json, region))
            json_array_append_new(encounters, json_pack("{s:i, s:i}", "troop",
                                                        rm_read_id(MEMBER(&entry, "troopId")),
                                                        "weight", weight));
    }
    return encounters;
}

static double mean_danger(const struct rm_game *game, const json_t *encounters)
{
    double sum = 0;
    double weights = 0;
    json_t *entry = NULL;
    size_t index = 0;

    json_array_foreach(encounters, index, entry) {
        double weight = json_number_value(json_object_get(entry, "weight"));

        sum += weight * rm_troop_danger(game, rm_integer_of(json_object_get(entry, "troop")));
        weights += weight;
    }
    return sum / weights;
}

/* Takes over `encounters`. */
static struct rm_zone *zone_with(struct rm_world *world, struct rm_map *map, json_t *encounters)
{
    struct rm_zone zone = { .encounters = encounters,
                            .danger = mean_danger(world->game, encounters) };
    size_t at = map->zone_count;

    json_array_append_new(world->kept, encounters);
    for (size_t i = 0; i < map->zone_count; i++) {
        if (json_equal(map->zones[i].encounters, encounters))
            return &map->zones[i];
    }
    json_array_append_new(world->kept, zone.regions = json_array());
    for (map->zone_count++; at && map->zones[at - 1].danger > zone.danger; at--)
        map->zones[at] = map->zones[at - 1];
    map->zones[at] = zone;
    return &map->zones[at];
}

void rm_load_zones(struct rm_world *world, struct rm_map *map, const struct node *digest)
{
    struct node list = node_member(digest, "encounterList");
    json_t *counts = MEMBER(digest, "regionTiles")->json;
    double area = json_number_value(MEMBER(digest, "width")->json) *
                  json_number_value(MEMBER(digest, "height")->json);
    size_t regions = (size_t)rm_clamp((double)json_array_size(counts), 1, RM_REGION_LIMIT);

    if (!read_length(&list, RM_ENCOUNTER_LIMIT))
        return;
    map->zones = arena_new(&world->arena, regions, sizeof *map->zones);
    for (size_t region = 0; region < regions; region++) {
        double tiles = counts ? json_number_value(json_array_get(counts, region)) : rm_max(area, 1);
        json_t *encounters = tiles > 0 ? encounters_in(&list, (int32_t)region) : NULL;

        if (!json_array_size(encounters)) {
            json_decref(encounters);
            continue;
        }
        struct rm_zone *zone = zone_with(world, map, encounters);

        json_array_append_new(zone->regions, json_integer((json_int_t)region));
        zone->tiles += tiles;
    }
}
