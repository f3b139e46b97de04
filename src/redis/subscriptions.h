/* subscriptions.h: what a client has subscribed to, so that it can do so again on a new connection. */
#ifndef REDIS_SUBSCRIPTIONS_H
#define REDIS_SUBSCRIPTIONS_H

#include <weir/redis.h>

/* What a command, or the push that confirms it, does to them. */
enum change { NO_CHANGE, SUBSCRIBE, PSUBSCRIBE, UNSUBSCRIBE, PUNSUBSCRIBE };

enum change change_of(const weir_bytes *verb);
const char *change_verb(enum change change);

struct subscription {
    weir_bytes name;
    enum change made_by;
    struct subscription *next, *previous;
};

/* All zero is none. */
struct subscriptions {
    void *by_name;
    struct subscription *first;
};

/* Returns 0, or WEIR_ENOMEM. */
int subscriptions_change(struct subscriptions *subscriptions, enum change change, weir_bytes name);
void subscriptions_clear(struct subscriptions *subscriptions);

/* Whether `text` is `word`, which is in lower case, in any letter case. */
bool word_is(const weir_bytes *text, const char *word);

#endif
