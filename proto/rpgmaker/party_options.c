/* What each member of a party may use and wear now. */
#include "core/rpgmaker/actions/action.h"
#include "core/rpgmaker/battlers/actor.h"
#include "core/rpgmaker/menus/menu.h"
#include "proto/rpgmaker/rpgmaker.h"

static void write_use(struct writer *writer, const struct rm_battle *party,
                      const struct rm_battler *user, const struct rm_usable *usable)
{
    uint64_t targets = 0;

    RM_EACH_IN_ROSTER(target, party)
        targets |= (uint64_t)!rm_check_use(party, user, usable, target) << target->place;
    if (!targets)
        return;
    write_open(writer, '{');
    write_int(write_key(writer, "id"), usable->row.id);
    if (rm_menu_asks_target(usable))
        write_bits(write_key(writer, "targets"), &targets, 1);
    write_close(writer, '}');
}

static void write_slot(struct writer *writer, const struct rm_battle *party,
                       const struct rm_battler *actor, int32_t slot)
{
    bool is_weapon = rm_slot_type(party, actor, slot) == RM_WEAPON_TYPE;
    enum rm_key_kind kind = is_weapon ? RM_KEY_WEAPON : RM_KEY_ARMOR;

    write_open(writer, '{');
    write_text(write_key(writer, "table"), is_weapon ? "weapons" : "armors");
    write_bool(write_key(writer, "locked"), !rm_can_change_slot(party, actor, slot));
    write_open(write_key(writer, "ids"), '[');
    RM_EACH_ENTRY(entry, party, kind) {
        if (!rm_check_equip(party, actor, slot, entry->key))
            write_int(writer, rm_key_id(entry->key));
    }
    write_close(writer, ']');
    write_close(writer, '}');
}

static void write_member(struct writer *writer, const struct rm_battle *party,
                         const struct rm_battler *actor)
{
    write_open(writer, '{');
    write_int(write_key(writer, "member"), actor->place);
    write_open(write_key(writer, "skills"), '[');
    for (int32_t id = 0; (id = rm_next_skill(party, actor, id));)
        write_use(writer, party, actor, rm_skill(party, id));
    write_close(writer, ']');
    write_open(write_key(writer, "slots"), '[');
    for (int32_t slot = 0; slot < rm_game(party)->slot_count; slot++)
        write_slot(writer, party, actor, slot);
    write_close(writer, ']');
    write_close(writer, '}');
}

void rm_write_party_options(struct writer *writer, const struct fray_battle *base)
{
    const struct rm_battle *party = (const struct rm_battle *)base;

    write_open(writer, '{');
    write_open(write_key(writer, "items"), '[');
    RM_EACH_ENTRY(entry, party, RM_KEY_ITEM)
        write_use(writer, party, rm_item_user(party),
                  &rm_game(party)->items[rm_key_id(entry->key)]);
    write_close(writer, ']');
    write_open(write_key(writer, "party"), '[');
    RM_EACH_IN_ROSTER(actor, party)
        write_member(writer, party, actor);
    write_close(writer, ']');
    write_close(writer, '}');
}
