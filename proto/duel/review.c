/* Findings about a game that loads: what its author is unlikely to have meant. */
#include "proto/duel/duel.h"

struct review {
    struct duel_game *game;
    int32_t state_count;
    bool reached[DUEL_STATE_LIMIT]; /* Some fighter can get into it. */
    bool ends[DUEL_STATE_LIMIT];    /* It has a way back to idle, or to dead. */
    uint32_t defended;              /* The slots that some reached state blocks. */
};

static bool mark(bool *flag, bool condition)
{
    bool news = condition && !*flag;

    *flag |= condition;
    return news;
}

/* Carries `reached` forward along each link and `ends` backward. False once nothing is new. */
static bool spread(struct review *review)
{
    bool news = false;

    for (int32_t id = DUEL_FIRST_OWN_STATE; id < review->state_count; id++) {
        const struct duel_state *state = &review->game->states[id];

        news |= mark(&review->ends[id], state->needs_map != DUEL_NO_MAP);
        if (state->next.slot) {
            news |= mark(&review->reached[state->next.state], review->reached[id]);
            news |= mark(&review->ends[id], review->ends[state->next.state]);
        }
        if (state->ticks) {
            news |= mark(&review->reached[state->then], review->reached[id]);
            news |= mark(&review->ends[id], review->ends[state->then]);
        }
        if (review->reached[id])
            review->defended |= state->defends;
    }
    return news;
}

static void review_fighter(struct review *review, int32_t id)
{
    const struct duel_fighter *fighter = &review->game->fighters[id];
    struct row row = { TABLE_HEROES, id };
    uint32_t blows = 0;

    for (int i = 0; i < fighter->opening_count; i++) {
        enum duel_map map = fighter->openings[i].map;
        struct duel_link link = fighter->openings[i].link;
        const struct duel_state *state = &review->game->states[link.state];

        review->reached[link.state] = true;
        blows |= duel_first_blows(state);
        if (state->needs_map && state->needs_map != map)
            game_file_notice(
                &review->game->base, row, NOTICE_MISTAKE, "wrong_map",
                "slot %d of its %s map leads to \"%s\", which needs the %s map, so the move "
                "ends at once unless the player changes maps in the same tick",
                link.slot, duel_map_names[map],
                review->game->base.tables[TABLE_STATES].names[link.state],
                duel_map_names[state->needs_map]);
    }
    if (!blows)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "no_attack",
                         "none of its moves leads to an attack");
}

static void review_charge(struct review *review, struct row row, const struct duel_state *state)
{
    const struct duel_state *states = review->game->states;
    bool spent = (state->next.slot && states[state->next.state].attack.direction) ||
                 (state->ticks && states[state->then].attack.direction);

    if (!spent)
        game_file_notice(
            &review->game->base, row, NOTICE_MISTAKE, "charge_unused",
            "it charges, but a charge goes only to the very next state, and none of those "
            "attacks");
    else if (state->ticks && state->ticks < state->charge_ticks)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "charge_never_full",
                         "it lasts %d ticks but needs %d for a full charge", state->ticks,
                         state->charge_ticks);
}

static void review_attack(struct review *review, struct row row, const struct duel_attack *attack)
{
    if (!attack->pure && !attack->normal && !attack->stamina)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "harmless_attack",
                         "its attack has no pure, normal or stamina damage");
    else if (!(review->defended & duel_slot_set(attack->direction)))
        game_file_notice(&review->game->base, row, NOTICE_INFO, "unblockable",
                         "it attacks in direction %d, which no fighter can defend",
                         attack->direction);
}

static void review_state(struct review *review, int32_t id)
{
    const struct duel_state *state = &review->game->states[id];
    struct row row = { TABLE_STATES, id };

    if (!review->reached[id]) {
        game_file_notice(&review->game->base, row, NOTICE_INFO, "unused_state",
                         "no fighter's moves lead to it");
        return;
    }
    if (!state->ticks && state->then != DUEL_IDLE)
        game_file_notice(&review->game->base, row, NOTICE_MISTAKE, "then_without_ticks",
                         "it has \"then\" but no \"ticks\", so that state never follows");
    if (!review->ends[id])
        game_file_notice(
            &review->game->base, row, NOTICE_MISTAKE, "no_way_out",
            "no \"ticks\", \"next\" or \"needs_map\" leads from it back to idle, so a fighter "
            "stays until it is knocked down");
    if (state->charge_ticks)
        review_charge(review, row, state);
    if (state->attack.direction)
        review_attack(review, row, &state->attack);
}

void duel_review(struct duel_game *game)
{
    struct review review = {
        .game = game,
        .state_count = game->base.tables[TABLE_STATES].count,
        .ends = { [DUEL_IDLE] = true, [DUEL_DOWN] = true, [DUEL_DEAD] = true },
    };

    for (int32_t id = 0; id < game->base.tables[TABLE_HEROES].count; id++)
        review_fighter(&review, id);
    while (spread(&review))
        continue;
    for (int32_t id = DUEL_FIRST_OWN_STATE; id < review.state_count; id++)
        review_state(&review, id);
}
