/*
 * Makes the files of a small game, as RPG Maker's editor would. In JSON text, ' stands for ".
 *
 * It begins with six actors of one class (1000 HP, 100 MP, AGI 100, all else 10), of whom Ada is
 * the party, and a troop of one Dummy (the same with AGI 10), which has no actions. Attack deals
 * 100, every hit lands and nothing varies. All know the skills Trick and Feint, which do nothing.
 *
 * A place is "System", "fray", or a row such as "Skills/5", which is made when it is first named.
 */
#ifndef TESTS_RPGMAKER_EDITOR_H
#define TESTS_RPGMAKER_EDITOR_H

#include "tests/support/battles.h"
#include "tests/support/test.h"

/* So that a LOOP_TEST of ENGINES or MODES runs can pass its `_i`. */
enum { MV, MZ, TIME_WAIT, TIME_ACTIVE, MODES, ENGINES = TIME_WAIT };

#define ADA "Actors/1"
#define BO "Actors/2"
#define DUMMY "Enemies/1"
#define TRICK "Skills/3"
#define FEINT "Skills/4"
#define POTION "Items/1" /* Gives one ally 100 HP. */

/* The numbers of the file format, stated apart from the code under test. */
/* clang-format off */
enum trait {
    STATE_RESIST = 14, PARAM_RATE = 21, EX_PARAM, SP_PARAM, ATTACK_SKILL = 35, SKILL_TYPE_SEAL = 42,
    SKILL_ADD, SKILL_SEAL, WEAPON_TYPE = 51, EQUIP_LOCK = 53, EQUIP_SEAL, SLOT_TYPE,
    ACTION_PLUS = 61, FLAG,
};
enum { MHP, MMP, ATK, DEF, MAT, MDF, AGI, LUK };
enum { HIT, EVA, CRI, CEV, MEV, MRF, CNT, HRG };
enum { PHA = 3, FDR = 8, EXR };
enum { AUTO_BATTLE, GUARDING, SUBSTITUTE };

enum effect {
    RECOVER_HP = 11, ADD_STATE = 21, REMOVE_STATE, ADD_BUFF = 31, FLEE = 41, START_EVENT = 44,
};

enum command {
    TEXT = 101, CHOICES, INPUT_NUMBER, SKIP = 109, IF = 111, LOOP, BREAK, CALL = 117, LABEL, JUMP,
    SWITCHES = 121, VARIABLES, TIMER = 124, GOLD, ITEMS, MEMBER = 129, TRANSFER = 201, WAIT = 230,
    SHOP = 302, CHANGE_HP = 311, CHANGE_STATE = 313, RECOVER_ALL, CHANGE_EQUIP = 319, ENEMY_HP = 331,
    APPEAR = 335, TRANSFORM, FORCE_ACTION = 339, ABORT, GAME_OVER = 353, TITLE, SCRIPT, PLUGIN,
    MORE_TEXT = 401, WHEN, WHEN_CANCELLED, ELSE = 411, REPEAT = 413,
};
/* clang-format on */

void new_game(int mode);
/* Merges an object into a place. */
void edit(const char *place, const char *json);
void set_formula(const char *place, const char *formula); /* As HP damage. */
void set_param(const char *place, int param, int value);  /* Of an enemy, gear or a class. */
void add_trait(const char *place, enum trait code, int id, double value);
void add_effect(const char *place, enum effect code, int id, double value);
void add_action(const char *enemy, int skill, int rating);

/* Each begins an event, to which line() adds. A page is the troop's, and runs once. */
void page(const char *conditions);
void common_event(int id);
void line(int indent, enum command code, const char *parameters);

#define AT_THE_START "{'turnValid': true, 'turnA': 0, 'turnB': 0}"
#define IN_TURN_1 "{'turnValid': true, 'turnA': 1, 'turnB': 0}"
#define AT_TURN_END "{'turnEnding': true}"

/* The game as it has been edited, loaded on the first call after new_game(). */
const struct fray_game *the_game(void);

/* What a LOOP_TEST of ENGINES runs expects. */
#define BY_ENGINE(mv, mz) (_i == MV ? (mv) : (mz))

#endif
