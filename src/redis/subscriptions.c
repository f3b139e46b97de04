/* subscriptions.c: see subscriptions.h. */
#include "redis/subscriptions.h"
#include "support/ascii.h"

#include <search.h>
#include <weir/base/memory.h>

bool word_is(const weir_bytes *text, const char *word)
{
    size_t at = 0;
    while (at < text->len && word[at] && ascii_lower(text->data[at]) == (uint8_t)word[at])
        at++;
    return at == text->len && !word[at];
}

const char *change_verb(enum change change)
{
    static const char *const verbs[] = {"", "subscribe", "psubscribe", "unsubscribe", "punsubscribe"};
    return verbs[change];
}

enum change change_of(const weir_bytes *verb)
{
    enum change change = verb->len < strlen("subscribe") ? NO_CHANGE : PUNSUBSCRIBE;
    while (change && !word_is(verb, change_verb(change)))
        change--;
    return change;
}

static int compare(const void *left, const void *right)
{
    const struct subscription *a = left, *b = right;
    return a->made_by != b->made_by ? (int)a->made_by - (int)b->made_by
                                    : weir_bytes_compare(&a->name, &b->name);
}

static void drop(struct subscriptions *subscriptions, struct subscription *subscription)
{
    tdelete(subscription, &subscriptions->by_name, compare);
    *(subscription->previous ? &subscription->previous->next : &subscriptions->first) = subscription->next;
    if (subscription->next)
        subscription->next->previous = subscription->previous;
    weir_free(subscription);
}

static int add(struct subscriptions *subscriptions, const struct subscription *key)
{
    struct subscription *made = weir_malloc(sizeof *made + key->name.len);
    if (!made)
        return WEIR_ENOMEM;
    weir_bytes_peek(&key->name, 0, key->name.len, made + 1);
    *made = (struct subscription){weir_bytes_of(made + 1, key->name.len), key->made_by, subscriptions->first};
    if (!tsearch(made, &subscriptions->by_name, compare)) {
        weir_free(made);
        return WEIR_ENOMEM;
    }
    if (made->next)
        made->next->previous = made;
    subscriptions->first = made;
    return 0;
}

int subscriptions_change(struct subscriptions *subscriptions, enum change change, weir_bytes name)
{
    bool adds = change == SUBSCRIBE || change == PSUBSCRIBE;
    const struct subscription key = {name,
                                     change == SUBSCRIBE || change == UNSUBSCRIBE ? SUBSCRIBE : PSUBSCRIBE};
    struct subscription **found = tfind(&key, &subscriptions->by_name, compare);
    if (found && !adds)
        drop(subscriptions, *found);
    return !found && adds ? add(subscriptions, &key) : 0;
}

void subscriptions_clear(struct subscriptions *subscriptions)
{
    while (subscriptions->first)
        drop(subscriptions, subscriptions->first);
}
