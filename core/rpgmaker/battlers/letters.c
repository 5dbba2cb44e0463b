#include "core/rpgmaker/battlers/letters.h"

#include "core/rpgmaker/battle/dictionary.h"
#include "core/rpgmaker/battlers/battler.h"

enum { ALPHABET = 26 };

static bool are_namesakes(const struct rm_battle *battle, int32_t id, int32_t other)
{
    const char *const *names = rm_game(battle)->base.tables[TABLE_ENEMIES].names;

    return id == other || strcmp(names[id], names[other]) == 0;
}

static uint32_t last_letter(const struct rm_battle *battle, int32_t id)
{
    uint32_t last = 0;

    RM_EACH_MEMBER(enemy, battle, &battle->troop) {
        if (enemy->letter > last && are_namesakes(battle, id, enemy->id))
            last = enemy->letter;
    }
    RM_EACH_ENTRY(entry, battle, RM_KEY_LETTER) {
        if (entry->value > last && are_namesakes(battle, id, rm_key_id(entry->key)))
            last = (uint32_t)fmin(entry->value, UINT32_MAX);
    }
    return last;
}

void rm_assign_letters(struct rm_battle *battle)
{
    RM_EACH_MEMBER(enemy, battle, &battle->troop) {
        if (!enemy->letter && rm_is_alive(enemy))
            enemy->letter = last_letter(battle, enemy->id) + 1;
    }
    RM_EACH_MEMBER(enemy, battle, &battle->troop)
        enemy->shows_letter = enemy->shows_letter || last_letter(battle, enemy->id) > 1;
}

void rm_give_up_letter(struct rm_battle *battle, struct rm_battler *enemy, int32_t id)
{
    if (are_namesakes(battle, enemy->id, id))
        return;
    if (enemy->letter)
        rm_dictionary_set(battle, rm_key(RM_KEY_LETTER, enemy->id), last_letter(battle, enemy->id));
    enemy->letter = 0;
    enemy->shows_letter = false;
}

void rm_write_letter(const struct rm_battle *battle, const struct rm_battler *who,
                     char text[RM_LETTER_SIZE])
{
    bool is_wide = rm_game(battle)->has_wide_letters;
    const char *first = !who->shows_letter || !who->letter ? "" : is_wide ? "\uFF21" : " A";
    size_t length = strlen(first);

    memcpy(text, first, length + 1);
    if (length)
        text[length - 1] = (char)(first[length - 1] + (int)((who->letter - 1) % ALPHABET));
}
