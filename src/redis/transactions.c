/* transactions.c: see transactions.h. */
#include "redis/transactions.h"
#include "redis/subscriptions.h"
#include "support/util.h"

enum step step_of(const weir_bytes *verb)
{
    static const char *const verbs[] = {"", "watch", "unwatch", "multi", "exec", "discard"};
    enum step step = verb->len < strlen("exec") ? NO_STEP : STEP_DISCARD;
    while (step && !word_is(verb, verbs[step]))
        step--;
    return step;
}

uint64_t transactions_place(struct transactions *transactions, enum step step)
{
    bool begins = step == STEP_WATCH || step == STEP_MULTI;
    /* A caller that has heard of the loss may start again without a DISCARD. */
    bool is_abandoned = transactions->phase == QUEUING && transactions->latest <= transactions->last_lost;
    if (begins && (transactions->phase == OUTSIDE || is_abandoned)) {
        transactions->latest++;
        transactions->phase = WATCHING;
    }
    if (step == STEP_MULTI)
        transactions->phase = QUEUING;
    bool is_queued = transactions->phase == QUEUING;
    if (is_queued ? step == STEP_EXEC || step == STEP_DISCARD : step == STEP_UNWATCH)
        transactions->phase = OUTSIDE;
    return begins || is_queued ? transactions->latest : 0;
}

void transactions_lose(struct transactions *transactions, uint64_t number)
{
    transactions->last_lost = MAX(transactions->last_lost, number);
}
