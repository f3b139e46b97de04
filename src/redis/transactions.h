/* transactions.h: keeps each transaction on one connection. The rest of one that a new connection carried
 * would run command by command, or without the guard of its WATCH. Transactions are numbered from 1. */
#ifndef REDIS_TRANSACTIONS_H
#define REDIS_TRANSACTIONS_H

#include <weir/buffer/bytes.h>

enum step { NO_STEP, STEP_WATCH, STEP_UNWATCH, STEP_MULTI, STEP_EXEC, STEP_DISCARD };

struct transactions {
    uint64_t latest, last_sent;
    uint64_t last_lost; /* it, and all before it, can no longer be sent whole */
    enum { OUTSIDE, WATCHING, QUEUING } phase;
};

enum step step_of(const weir_bytes *verb);

/* Takes each command in the order of the calls, and returns the transaction that it is part of, or 0. */
uint64_t transactions_place(struct transactions *transactions, enum step step);

void transactions_lose(struct transactions *transactions, uint64_t number);

#endif
