/* The `skilled` policy of the phase ruleset. */
#ifndef CORE_PHASE_SKILLED_H
#define CORE_PHASE_SKILLED_H

#include "core/ruleset.h"

extern const struct policy phase_skilled_policy;

#endif
