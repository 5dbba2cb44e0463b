/* Takes a party from one battle of a campaign to the next, and lets it heal on the way. */
#include "core/phase/command.h"
#include "core/phase/play.h"

/* A way to heal someone: a skill or an item, and who uses it. */
struct remedy {
    int user;
    struct row move;
};

static void take_over(struct phase_battle *b, const struct phase_battle *from)
{
    b->goods = from->goods;
    EACH_BIT(i, b->heroes) {
        EACH_BIT(j, from->heroes) {
            struct phase_actor *hero = &b->actors[i];

            if (hero->who.id == from->actors[j].who.id)
                phase_set_hp(b, hero, phase_min(from->actors[j].hp, hero->max_hp));
        }
    }
    b->dead = b->heroes & ~b->living;
}

/* Pays for a remedy, if it is one that can be used on the patient outside a battle. */
static bool pay_for(struct phase_battle *camp, struct remedy remedy, int patient)
{
    const struct phase_move *move = phase_move_of(phase_game_of(camp), remedy.move);

    if (move->team_count || !(phase_legal_targets(camp, remedy.user, move) & BIT(patient)))
        return false;
    if (remedy.move.table == TABLE_ITEMS) {
        phase_take_from_bag(&camp->goods,
                            phase_find(camp->goods.bag, camp->goods.bag_count, remedy.move.id));
        return true;
    }
    struct phase_cost cost = phase_cost(camp, &camp->actors[remedy.user], move);

    camp->goods.tp -= cost.amount;
    return !(cost.amount && cost.in_hp) && camp->goods.tp >= 0;
}

/* Plays a remedy out at grade `ok`, in a copy of the battle. Returns the patient's gain. */
static int rehearse(struct phase_battle *camp, const struct phase_battle *b, struct remedy remedy,
                    int patient)
{
    const struct phase_move *move = phase_move_of(phase_game_of(b), remedy.move);

    *camp = *b;
    if (!pay_for(camp, remedy, patient))
        return 0;
    phase_script_begin(camp, remedy.user);
    phase_script_load(camp, remedy.move);
    camp->script.grade = GRADE_OK;
    camp->script.targets =
        move->scope == SCOPE_HEROES ? phase_legal_targets(camp, remedy.user, move) : BIT(patient);
    while (!phase_script_run(camp, NULL))
        continue;
    /* What hurts another hero is no remedy, and two such could take turns for ever. */
    EACH_BIT(i, b->heroes) {
        if (camp->actors[i].hp < b->actors[i].hp)
            return 0;
    }
    return camp->actors[patient].hp - b->actors[patient].hp;
}

struct search {
    struct phase_battle camp;
    struct remedy best;
    int gain;
};

static void consider(struct search *search, const struct phase_battle *b, struct remedy remedy,
                     int patient)
{
    enum phase_scope scope = phase_move_of(phase_game_of(b), remedy.move)->scope;

    if (scope == SCOPE_ENEMY || scope == SCOPE_ENEMIES)
        return;
    int gain = rehearse(&search->camp, b, remedy, patient);

    if (gain > search->gain) {
        search->gain = gain;
        search->best = remedy;
    }
}

/* The skill that heals the most, or failing that the item. Of its effects, only HP and TP last. */
static bool treat(struct phase_battle *b, const struct interlude *interlude, int patient,
                  struct sink *sink)
{
    uint32_t living = phase_living_heroes(b);
    struct search search = { .gain = 0 };

    EACH_BIT(user, interlude->use_skills ? living : 0) {
        const struct phase_kit *kit = &b->kits[user - FIRST_HERO];

        for (int32_t i = 0; i < kit->skill_count; i++)
            consider(&search, b, (struct remedy){ (int)user, { TABLE_SKILLS, kit->skills[i] } },
                     patient);
    }
    if (interlude->use_items && living && !search.gain) {
        int user = living & BIT(patient) ? patient : lowest_bit(living);

        for (int32_t i = 0; i < b->goods.bag_count; i++)
            consider(&search, b, (struct remedy){ user, { TABLE_ITEMS, b->goods.bag[i] } },
                     patient);
    }
    if (!search.gain)
        return false;
    rehearse(&search.camp, b, search.best, patient);
    take_over(b, &search.camp);
    b->base.rng = search.camp.base.rng;
    if (search.best.move.table == TABLE_ITEMS)
        phase_emit(b, sink, .type = EVENT_SPEND, .row = search.best.move);
    return true;
}

void phase_carry(const struct fray_battle *ended, const struct interlude *interlude,
                 const struct fray_setup *next, uint64_t seed, struct fray_battle *battle,
                 struct sink *sink)
{
    struct phase_battle *b = (struct phase_battle *)battle;

    phase_rules.start(next, seed, battle);
    take_over(b, (const struct phase_battle *)ended);
    EACH_BIT(i, b->heroes) {
        const struct phase_actor *hero = &b->actors[i];

        while (hero->hp < interlude->heal_below * hero->max_hp && treat(b, interlude, (int)i, sink))
            continue;
    }
}
