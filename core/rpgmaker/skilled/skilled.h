/* The `skilled` policy: an attentive player who knows the database, and does not look ahead. */
#ifndef CORE_RPGMAKER_SKILLED_SKILLED_H
#define CORE_RPGMAKER_SKILLED_SKILLED_H

#include "core/ruleset.h"

extern const struct policy rm_skilled_policy;

#endif
