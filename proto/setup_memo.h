/* The set-up that was read last. A bot starts battle after battle from one, with new seeds. */
#ifndef PROTO_SETUP_MEMO_H
#define PROTO_SETUP_MEMO_H

#include "proto/codec.h"

/* Zeroed, it holds nothing. It is for one game, and for one thread. */
struct setup_memo {
    json_t *fields; /* Without the seed. */
    struct fray_setup *setup;
};

/* NULL unless those fields are the memo's. */
const struct fray_setup *memo_find(const struct setup_memo *memo, json_t *fields);
/* Takes over the set-up. */
void memo_keep(struct setup_memo *memo, json_t *fields, struct fray_setup *setup);
void memo_release(struct setup_memo *memo);

#endif
