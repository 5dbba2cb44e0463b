/*
 * A stored party in a battle. The party is frozen meanwhile, and the two sessions always change in
 * the same commit.
 */
#include "server/session/session.h"

void session_attach_party(struct session *battle, struct session *party)
{
    session_withhold(party);
    battle->party = session_hold(party);
    memcpy(battle->record.facts.link, party->record.id, ID_SIZE);
    memcpy(party->record.facts.link, battle->record.id, ID_SIZE);
    session_change(party);
}

void session_free_party(struct session *party)
{
    party->record.facts.link[0] = '\0';
    session_change(party);
    session_publish(party);
    session_advance(party);
}

void session_detach_party(struct session *battle)
{
    struct session *party = battle->party;

    if (!party)
        return;
    battle->party = NULL;
    if (battle->record.battle->outcome)
        party->record.backend->absorb(party->record.battle, battle->record.battle);
    session_free_party(party);
    session_release(party);
}
