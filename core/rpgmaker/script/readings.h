/* What the fast path can read of a battle. */
#ifndef CORE_RPGMAKER_SCRIPT_READINGS_H
#define CORE_RPGMAKER_SCRIPT_READINGS_H

#include "core/rpgmaker/battle.h"
#include "core/script/arithmetic.h"

/* X(the name in script, its enum rm_stat) */
/* clang-format off */
#define RM_STAT_NAMES(X) \
    X(mhp, MHP) X(mmp, MMP) X(atk, ATK) X(def, DEF) X(mat, MAT) X(mdf, MDF) X(agi, AGI) \
    X(luk, LUK) X(hit, HIT) X(eva, EVA) X(cri, CRI) X(cev, CEV) X(mev, MEV) X(mrf, MRF) \
    X(cnt, CNT) X(hrg, HRG) X(mrg, MRG) X(trg, TRG) X(tgr, TGR) X(grd, GRD) X(rec, REC) \
    X(pha, PHA) X(mcr, MCR) X(tcr, TCR) X(pdr, PDR) X(mdr, MDR) X(fdr, FDR) X(exr, EXR)
/* clang-format on */

/* The host of both is the battle, and the subjects are `a` and `b`. Only the first one draws. */
script_resolver rm_resolve_in_formula, rm_resolve_in_condition;

#endif
