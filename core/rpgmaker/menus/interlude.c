/* How a party looks after itself between the fights of a campaign. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/menus/menu.h"

enum { USE_LIMIT = 200 };

struct remedy {
    struct rm_battler *user;
    const struct rm_usable *usable;
};

static bool is_cure(const struct rm_effect *effect, const struct rm_battler *patient)
{
    if (patient->dead)
        return effect->code == RM_EFFECT_REMOVE_STATE && effect->id == RM_DEATH;
    return effect->code == RM_EFFECT_RECOVER_HP && effect->value1 + effect->value2 > 0;
}

/* What starts an event could do anything, so it is left alone. */
static bool heals(const struct rm_usable *usable, const struct rm_battler *patient)
{
    bool has_cure = usable->damage_type == RM_HP_RECOVER;

    for (size_t i = 0; i < usable->effect_count; i++)
        has_cure |= is_cure(&usable->effects[i], patient);
    return has_cure && usable->aim & RM_AIM_FRIENDS && !usable->calls_event;
}

static bool helps(const struct rm_battle *party, struct remedy remedy,
                  const struct rm_battler *patient)
{
    bool reaches = rm_menu_asks_target(remedy.usable) || remedy.usable->aim & RM_AIM_ALL ||
                   remedy.user == patient;

    return heals(remedy.usable, patient) && reaches && rm_applies(party, remedy.usable, patient) &&
           !rm_check_use(party, remedy.user, remedy.usable, patient);
}

static struct remedy cheapest_skill(const struct rm_battle *party, const struct rm_battler *patient)
{
    struct remedy best = { 0 };

    RM_EACH_MEMBER(actor, party, &party->party) {
        for (int32_t id = 0; (id = rm_next_skill(party, actor, id));) {
            struct remedy remedy = { actor, &rm_game(party)->skills[id] };

            if (helps(party, remedy, patient) &&
                (!best.usable ||
                 rm_mp_cost(actor, remedy.usable) < rm_mp_cost(best.user, best.usable)))
                best = remedy;
        }
    }
    return best;
}

/* Games list their plainest items first. */
static struct remedy first_item(const struct rm_battle *party, const struct rm_battler *patient)
{
    RM_EACH_ENTRY(entry, party, RM_KEY_ITEM) {
        struct remedy remedy = { rm_item_user(party),
                                 &rm_game(party)->items[rm_key_id(entry->key)] };

        if (helps(party, remedy, patient))
            return remedy;
    }
    return (struct remedy){ 0 };
}

static struct rm_battler *neediest(const struct rm_battle *party, double below, uint64_t hopeless)
{
    struct rm_battler *found = NULL;

    RM_EACH_MEMBER(actor, party, &party->party) {
        if (!(hopeless >> actor->index & 1) && rm_hp_rate(actor) < below) {
            found = actor;
            below = rm_hp_rate(actor);
        }
    }
    return found;
}

static void heal(struct rm_battle *party, const struct interlude *interlude)
{
    uint64_t hopeless = 0;
    struct rm_battler *patient;

    for (int uses = 0;
         uses < USE_LIMIT && (patient = neediest(party, interlude->heal_below, hopeless)); uses++) {
        double hp = patient->hp;
        struct remedy remedy =
            interlude->use_skills ? cheapest_skill(party, patient) : (struct remedy){ 0 };

        if (!remedy.usable && interlude->use_items)
            remedy = first_item(party, patient);
        if (remedy.usable)
            rm_use(party, remedy.user, remedy.usable, patient);
        hopeless |= (uint64_t) !(patient->hp > hp) << patient->index;
    }
}

void rm_spend_interlude(struct rm_battle *party, const struct interlude *interlude)
{
    heal(party, interlude);
    rm_take_steps(party, interlude->steps, false);
    heal(party, interlude);
}
