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
    RM_CODE_IF = 111,
    RM_CODE_LABEL = 118,
    RM_CODE_JUMP = 119,
    RM_CODE_VARIABLES = 122,
    RM_CODE_RENAME = 320,
    RM_CODE_SCRIPT = 355,
    RM_CODE_MV_PLUGIN = 356,
    RM_CODE_MZ_PLUGIN = 357,
    RM_CODE_MORE_SCRIPT = 655,
};

/* What a conditional branch tests, and where Control Variables takes its value from. */
enum { RM_TEST_ACTOR = 4, RM_TEST_SCRIPT = 12, RM_TEST_ACTOR_NAME = 1, RM_OPERAND_SCRIPT = 4 };

#endif
