/* Ids, tokens and seeds that nobody can guess. */
#ifndef SERVER_BASE_SECRETS_H
#define SERVER_BASE_SECRETS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TOKEN_SIZE = 33, /* 128 bits in hexadecimal, and a NUL. */
    NODE_LENGTH = 14,
    ID_SIZE = NODE_LENGTH + 1 + TOKEN_SIZE,
};

void secret_token(char token[TOKEN_SIZE]);
/* A token, after "NODE-" unless the node's name is empty. */
void secret_id(char id[ID_SIZE], const char *node);
uint64_t secret_seed(void);

/* Takes the same time wherever the two differ. */
bool secret_matches(const char *secret, const char *offered);

#endif
