/* The steps of a route, drafted or edited. docs/guide/story.md describes them. */
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/battlers/battler.h"
#include "core/rpgmaker/battlers/sides.h"
#include "proto/rpgmaker/load/values.h"
#include "proto/rpgmaker/party/party.h"
#include "proto/rpgmaker/story/traveller.h"
#include "proto/rpgmaker/story/world.h"

enum { BATTLE_LIMIT = 1000, USUAL_STEPS = 30 };

/* The explorer turns back to rest after this many battles, unless crossing the map takes more. */
enum { OUTING = 4 };

#define BAGS "items", "weapons", "armors"

static const struct table *table_of(const struct traveller *traveller, enum rm_key_kind kind)
{
    return &traveller->party->base.game->tables[rm_goods_row(rm_key(kind, 0)).table];
}

static bool is_skipped(const struct traveller *traveller, const struct node *step)
{
    return read_bool_or(MEMBER(step, "optional"), false) && !traveller->explores;
}

static json_t *enter(struct traveller *traveller, const struct node *step)
{
    traveller->map = read_int(MEMBER(step, "enter"), 1, RM_ID_LIMIT);
    traveller->place = read_text_or(MEMBER(step, "name"), "");
    return NULL;
}

static json_t *read_encounter(const struct traveller *traveller, const struct node *troop,
                              int weight)
{
    int32_t id = rm_read_row(traveller->party, troop, TABLE_TROOPS);

    return json_pack("{s:i, s:s?, s:i}", "troop", id, "name",
                     rm_row_name(traveller->party, (struct row){ TABLE_TROOPS, id }), "weight",
                     weight);
}

static json_t *walk(struct traveller *traveller, const struct node *step)
{
    struct node list = node_member(step, "walk");
    json_t *encounters = json_array();
    int rush = read_int(MEMBER(step, "rush"), 0, BATTLE_LIMIT);
    int explore = read_int(MEMBER(step, "explore"), 0, BATTLE_LIMIT);
    int battles = traveller->explores ? explore : rush;

    if (!read_length(&list, RM_ENCOUNTER_LIMIT))
        node_fail(&list, PROBLEM_INVALID, "a walk needs a troop to meet");
    EACH_ITEM(entry, &list) {
        read_object(&entry, WORDS("troop", "weight"));
        json_array_append_new(encounters, read_encounter(traveller, MEMBER(&entry, "troop"),
                                                         read_int_or(MEMBER(&entry, "weight"), 1,
                                                                     RM_WEIGHT_LIMIT, 1)));
    }
    return json_pack("{s:i, s:s, s:o, s:i, s:i, s:b, s:b, s:b}", "outing",
                     (int)rm_min(battles, rm_max(rush, OUTING)), "how",
                     read_bool_or(MEMBER(step, "roaming"), false) ? "roaming" : "encounter",
                     "encounters", encounters, "battles", battles, "steps",
                     read_int_or(MEMBER(step, "steps"), 0, RM_ENCOUNTER_STEP_LIMIT, USUAL_STEPS),
                     "optional", false, "can_escape", true, "can_lose", false);
}

static json_t *fight(struct traveller *traveller, const struct node *step)
{
    return json_pack("{s:i, s:s, s:[o], s:i, s:i, s:b, s:b, s:b}", "outing", 1, "how", "event",
                     "encounters", read_encounter(traveller, MEMBER(step, "fight"), 1), "battles",
                     !is_skipped(traveller, step), "steps", 0, "optional",
                     read_bool_or(MEMBER(step, "optional"), false), "can_escape",
                     read_bool_or(MEMBER(step, "can_escape"), false), "can_lose",
                     read_bool_or(MEMBER(step, "can_lose"), false));
}

static json_t *shop(struct traveller *traveller, const struct node *step)
{
    const struct rm_game *game = rm_game(traveller->party);
    struct node wares = node_member(step, "shop");

    read_object(&wares, WORDS(BAGS));
    for (enum rm_key_kind kind = RM_KEY_ITEM; kind <= RM_KEY_ARMOR; kind++) {
        struct node list = node_member(&wares, table_of(traveller, kind)->label);

        EACH_ITEM(ware, &list) {
            bool has_price = json_is_object(ware.json) && read_object(&ware, WORDS("id", "price"));
            uint32_t goods = rm_goods(
                game, kind,
                read_row(has_price ? MEMBER(&ware, "id") : &ware, table_of(traveller, kind)));

            if (goods)
                rm_add_offer(traveller, goods,
                             has_price ? read_int(MEMBER(&ware, "price"), 0, INT32_MAX)
                                       : rm_price(game, rm_goods_row(goods)));
        }
    }
    rm_shop(traveller);
    return NULL;
}

static json_t *inn(struct traveller *traveller, const struct node *step)
{
    traveller->inn_price = read_int(MEMBER(step, "inn"), 0, INT32_MAX);
    if (rm_is_tired(traveller->party, 1))
        rm_stay_at_inn(traveller);
    return NULL;
}

static json_t *gain(struct traveller *traveller, const struct node *step)
{
    struct rm_battle *party = traveller->party;
    struct node gains = node_member(step, "gain");

    read_object(&gains, WORDS("gold", BAGS));
    double gold = read_int_or(MEMBER(&gains, "gold"), -RM_MAX_GOLD, RM_MAX_GOLD, 0);
    bool takes_it = !read_bool_or(MEMBER(step, "optional"), false) ||
                    (traveller->explores && party->gold + gold >= 0);

    rm_gain_gold(party, gold * takes_it);
    traveller->earned += rm_max(gold, 0) * takes_it;
    for (enum rm_key_kind kind = RM_KEY_ITEM; kind <= RM_KEY_ARMOR; kind++) {
        struct node bag = node_member(&gains, table_of(traveller, kind)->label);

        EACH_MEMBER(count, &bag)
            rm_gain_goods(party,
                          rm_goods(rm_game(party), kind,
                                   read_row_text(&count, count.key, table_of(traveller, kind))),
                          read_int(&count, -RM_MAX_GOLD, RM_MAX_GOLD) * takes_it);
    }
    return NULL;
}

static struct rm_battler *read_actor(const struct traveller *traveller, const struct node *node)
{
    return rm_actor(traveller->party, rm_read_row(traveller->party, node, TABLE_HEROES));
}

static json_t *join(struct traveller *traveller, const struct node *step)
{
    struct rm_battler *actor = read_actor(traveller, MEMBER(step, "join"));

    if (read_bool_or(MEMBER(step, "reset"), false) && actor)
        rm_reset_actor(traveller->party, actor);
    if (actor)
        rm_join(traveller->party, actor->id);
    return NULL;
}

static json_t *leave(struct traveller *traveller, const struct node *step)
{
    const struct rm_battler *actor = read_actor(traveller, MEMBER(step, "leave"));

    if (actor)
        rm_leave(traveller->party, traveller->last_to_leave = actor->id);
    return NULL;
}

static void change_actor(struct rm_battle *party, struct rm_battler *actor, const struct node *step)
{
    EACH_MEMBER(change, step) {
        if (!strcmp(change.key, "exp")) {
            rm_change_exp(party, actor, actor->exp + read_int(&change, -INT32_MAX, INT32_MAX),
                          false);
        } else if (!strcmp(change.key, "levels")) {
            rm_change_level(party, actor,
                            (double)actor->level + read_int(&change, -INT32_MAX, INT32_MAX), false);
        } else if (!strcmp(change.key, "learn") || !strcmp(change.key, "forget")) {
            (*change.key == 'l' ? rm_learn : rm_forget)(party, actor,
                                                        rm_read_row(party, &change, TABLE_SKILLS));
        } else if (!strcmp(change.key, "bonuses")) {
            rm_read_bonuses(party, actor, &change);
        } else if (!strcmp(change.key, "class")) {
            rm_change_class(party, actor, rm_read_row(party, &change, RM_CLASSES),
                            read_bool_or(MEMBER(step, "keep_exp"), false));
        } else if (!strcmp(change.key, "equip")) {
            int32_t slot = read_int(MEMBER(step, "slot"), 0, rm_game(party)->slot_count - 1);

            rm_change_equip(party, actor, slot,
                            rm_gear_for_slot(party, actor, slot, read_int(&change, 0, INT32_MAX)));
        }
    }
}

static json_t *change(struct traveller *traveller, const struct node *step)
{
    const char *name = json_string_value(MEMBER(step, "change")->json);
    bool is_everyone = name && !strcmp(name, "all");
    struct rm_battler *one = is_everyone ? NULL : read_actor(traveller, MEMBER(step, "change"));

    if (one)
        change_actor(traveller->party, one, step);
    RM_EACH_REF(actor, traveller->party, traveller->party->roster,
                is_everyone ? traveller->party->roster_count : 0)
        change_actor(traveller->party, actor, step);
    return NULL;
}

static json_t *set(struct traveller *traveller, const struct node *step)
{
    struct node flags = node_member(step, "set");
    struct node switches = node_member(&flags, "switches");

    read_object(&flags, WORDS("switches", "variables"));
    EACH_MEMBER(flag, &switches)
        rm_set_switch(traveller->party,
                      rm_read_flag_id(&flag, rm_game(traveller->party)->switch_count, "switches"),
                      read_bool_or(&flag, false));
    rm_read_variables(traveller->party, MEMBER(&flags, "variables"));
    return NULL;
}

/* The first field of each is its verb. */
static const struct verb {
    json_t *(*take)(struct traveller *traveller, const struct node *step);
    const char *fields[11];
} verbs[] = {
    { enter, { "enter", "name" } },
    { walk, { "walk", "rush", "explore", "steps", "roaming" } },
    { fight, { "fight", "name", "can_escape", "can_lose", "optional", "done" } },
    { shop, { "shop" } },
    { inn, { "inn" } },
    { gain, { "gain", "optional" } },
    { join, { "join", "name", "reset" } },
    { leave, { "leave", "name" } },
    { change,
      { "change", "exp", "levels", "learn", "forget", "bonuses", "class", "keep_exp", "equip",
        "slot" } },
    { set, { "set" } },
    { NULL, { "guess" } },
};

json_t *rm_take_step(struct traveller *traveller)
{
    struct node step = node_item(traveller->route, traveller->next_step++);

    for (const struct verb *verb = verbs;
         read_object(&step, NULL) && verb < verbs + COUNT_OF(verbs); verb++) {
        if (MEMBER(&step, verb->fields[0])->json)
            return read_object(&step, verb->fields) && verb->take ? verb->take(traveller, &step)
                                                                  : NULL;
    }
    node_fail(&step, PROBLEM_INVALID,
              "a step must have one of enter, walk, fight, shop, inn, gain, join, leave, change, "
              "set and guess");
    return NULL;
}

/* Where along the route a save agrees best with it: from step `first` to step `last`. */
struct match_of_save {
    int score;
    size_t first, last;
};

/*
 * It goes by the fights that the save has behind it, from the first visit to its map on. Among
 * equals, a stretch on that map is better, and then an earlier one.
 */
static struct match_of_save match_save(const struct node *route, json_t *save)
{
    int32_t saved_map = rm_integer_of(json_object_get(save, "map"));
    struct match_of_save best = { INT32_MIN, 0, 0 };
    bool is_there = false;
    bool has_been_there = false;
    int agreement = 0;

    EACH_ITEM(step, route) {
        const char *mark = json_string_value(MEMBER(&step, "done")->json);

        if (MEMBER(&step, "enter")->json)
            is_there = rm_integer_of(MEMBER(&step, "enter")->json) == saved_map;
        has_been_there |= is_there;
        if (mark)
            agreement += json_object_get(json_object_get(save, "done"), mark) ? 1 : -1;
        int score = 2 * agreement + is_there;

        if (has_been_there && score > best.score)
            best = (struct match_of_save){ score, step.index, step.index };
        else if (score == best.score && best.last + 1 == step.index)
            best.last = step.index;
    }
    return best;
}

json_t *rm_place_save(const struct traveller *traveller, json_t *save)
{
    struct match_of_save match = match_save(traveller->route, save);
    size_t middle = (match.first + match.last) / 2;
    int stop = 1;

    for (size_t i = 0; i <= middle; i++) {
        json_t *step = json_array_get(traveller->route->json, i);

        stop += json_object_get(step, "walk") || json_object_get(step, "fight");
    }
    return match.score == INT32_MIN
               ? NULL
               : json_pack("{s:i, s:f}", "stop", stop, "level", traveller->levels[middle + 1]);
}
