/* Tells the user what the compiler found. */
#ifndef CORE_RPGMAKER_SCRIPT_NOTICES_H
#define CORE_RPGMAKER_SCRIPT_NOTICES_H

#include "core/rpgmaker/script/script.h"

/* A text, and where it stands in its game. */
struct rm_script_site {
    struct rm_game *game;
    const char *text;
    enum rm_script_use use;
    struct row row;
};

/* The skill or item of a formula. */
static inline const struct rm_usable *rm_site_usable(const struct rm_script_site *site)
{
    return &(site->row.table == TABLE_ITEMS ? site->game->items : site->game->skills)[site->row.id];
}

/* Returns the notice for a finding. */
uint32_t rm_notice_finding(const struct rm_script_site *site, const struct script_finding *finding,
                           bool deals_nothing);
/* For a formula without findings: adds one if it deals nothing, at all or to or for an enemy. */
void rm_notice_futility(const struct rm_script_site *site, bool deals_nothing);
/* Returns the notice that a battle meets if a run, rather than the text, proves beyond fray. */
uint32_t rm_notice_cut_short(const struct rm_script_site *site);

#endif
