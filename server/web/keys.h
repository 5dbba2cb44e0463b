/*
 * Who may use a private workbench. Its token is new at each start. A browser is started with a
 * ticket instead, which is good for one exchange, since other users can read a command line.
 * Both lie in the workbench's own folder, which only its user can read.
 */
#ifndef SERVER_WEB_KEYS_H
#define SERVER_WEB_KEYS_H

#include "proto/problem.h"
#include "server/base/secrets.h"

#include <jansson.h>

/* A new ticket replaces the one before. */
bool ticket_issue(const char *home, char ticket[TOKEN_SIZE]);
bool ticket_redeem(const char *home, const char *offered);

/* Lets a second `fray open` find this one. */
void address_publish(const char *home, const char *url, const char *token);
void address_withdraw(const char *home);
/* {"url", "token"} as a new reference, or NULL if no workbench runs. */
json_t *address_find(const char *home);

#endif
