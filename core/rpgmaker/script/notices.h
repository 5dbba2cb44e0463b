/* Tells the user what the compiler found. */
#ifndef CORE_RPGMAKER_SCRIPT_NOTICES_H
#define CORE_RPGMAKER_SCRIPT_NOTICES_H

#include "core/rpgmaker/script.h"

/* A text, and where it stands in its game. */
struct rm_script_site {
    struct rm_game *game;
    const char *text;
    enum rm_script_use use;
    struct row row;
};

/* Adds one notice for each. */
void rm_notice_findings(const struct rm_script_site *site, const struct script_findings *findings,
                        bool deals_nothing);
/* For a formula without findings that can only deal 0. */
void rm_notice_zero(const struct rm_script_site *site);
/* Returns the notice that a battle meets if a run, rather than the text, proves beyond fray. */
uint32_t rm_notice_surprise(const struct rm_script_site *site);

#endif
