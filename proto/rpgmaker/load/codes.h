/* The numbers under which the editor saves traits and event commands. */
#ifndef PROTO_RPGMAKER_LOAD_CODES_H
#define PROTO_RPGMAKER_LOAD_CODES_H

#include "core/rpgmaker/database.h"

enum {
#define X(name, code) RM_CODE_##name = (code),
    RM_TRAITS(X)
#undef X
};

enum {
    RM_CODE_CHOICES = 102,
    RM_CODE_INPUT_NUMBER = 103,
    RM_CODE_SELECT_ITEM = 104,
    RM_CODE_SKIP = 109,
    RM_CODE_IF = 111,
    RM_CODE_LOOP = 112,
    RM_CODE_BREAK = 113,
    RM_CODE_EXIT = 115,
    RM_CODE_CALL = 117,
    RM_CODE_LABEL = 118,
    RM_CODE_JUMP = 119,
    RM_CODE_SWITCHES = 121,
    RM_CODE_VARIABLES = 122,
    RM_CODE_SELF_SWITCH = 123,
    RM_CODE_TIMER = 124,
    RM_CODE_ITEMS = 126,
    RM_CODE_WEAPONS = 127,
    RM_CODE_ARMORS = 128,
    RM_CODE_MEMBER = 129,
    RM_CODE_TRANSFER = 201,
    RM_CODE_PLACE_VEHICLE = 202,
    RM_CODE_PLACE_EVENT = 203,
    RM_CODE_MOVE_ROUTE = 205,
    RM_CODE_BOARD = 206,
    RM_CODE_LOCATION = 285,
    RM_CODE_BATTLE = 301,
    RM_CODE_SHOP = 302,
    RM_CODE_INPUT_NAME = 303,
    RM_CODE_HP = 311,
    RM_CODE_STATE = 313,
    RM_CODE_SKILL = 318,
    RM_CODE_RENAME = 320,
    RM_CODE_CLASS = 321,
    RM_CODE_ENEMY_HP = 331,
    RM_CODE_ENEMY_STATE = 333,
    RM_CODE_TRANSFORM = 336,
    RM_CODE_FORCE_ACTION = 339,
    RM_CODE_ABORT = 340,
    RM_CODE_MENU = 351,
    RM_CODE_SAVE = 352,
    RM_CODE_GAME_OVER = 353,
    RM_CODE_TITLE = 354,
    RM_CODE_SCRIPT = 355,
    RM_CODE_MV_PLUGIN = 356,
    RM_CODE_MZ_PLUGIN = 357,
    RM_CODE_REPEAT = 413,
    RM_CODE_MORE_SCRIPT = 655,
};

/* What a conditional branch tests. */
enum {
    RM_TEST_SELF_SWITCH = 2,
    RM_TEST_TIMER = 3,
    RM_TEST_ACTOR = 4,
    RM_TEST_CHARACTER = 6,
    RM_TEST_ITEM = 8,
    RM_TEST_WEAPON = 9,
    RM_TEST_ARMOR = 10,
    RM_TEST_BUTTON = 11,
    RM_TEST_SCRIPT = 12,
    RM_TEST_VEHICLE = 13,
    RM_TEST_ACTOR_NAME = 1, /* Of an actor. */
};

/* Where Control Variables takes its value from; which game data; which of the other data. */
enum { RM_OPERAND_GAME_DATA = 3, RM_OPERAND_SCRIPT = 4 };
enum { RM_DATA_CHARACTER = 5, RM_DATA_OTHER = 7 };
enum { RM_OTHER_MAP = 0, RM_OTHER_STEPS = 3, RM_OTHER_TIMER = 5, RM_OTHER_ESCAPES = 9 };

#endif
