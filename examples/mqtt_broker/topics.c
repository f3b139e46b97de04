/* topics.c: a tree with a node for each level of each filter. Publishers share its lock. */
#include "topics.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

/* What each costs, roughly, with its place in a search tree. */
enum { NODE_BYTES = 128, SUBSCRIPTION_BYTES = 96 };

/* Each of these two begins with its key, so a bare key can be compared with it. */
struct node {
    weir_bytes name;
    struct node *parent;
    void *children;
    LIST_HEAD(, subscription) subscriptions;
    uint8_t name_data[];
};

struct subscription {
    struct node *node;
    weir_channel *channel;
    LIST_ENTRY(subscription) link;
};

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static struct node root;
static size_t used_bytes;

/* The lock alone prefers readers, so steady publishing would keep a subscriber waiting for ever. */
static void lock_in_turn(int (*take)(pthread_rwlock_t *))
{
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&turn);
    take(&lock);
    pthread_mutex_unlock(&turn);
}

static int compare_names(const void *a, const void *b)
{
    return weir_bytes_compare(a, b);
}

static int compare_nodes(const void *left, const void *right)
{
    struct node *const *a = left, *const *b = right;
    return ((uintptr_t)*a > (uintptr_t)*b) - ((uintptr_t)*a < (uintptr_t)*b);
}

/* Takes one level from the front. Returns false if it was the last: "a/" has two. */
static bool take_level(weir_bytes *rest, weir_bytes *level)
{
    size_t slash = weir_bytes_find_byte(rest, 0, '/');
    *level = weir_bytes_take(rest, slash);
    weir_bytes_skip(rest, 1);
    return slash != WEIR_NOT_FOUND;
}

static struct node *find_child(const struct node *node, weir_bytes name)
{
    struct node **found = tfind(&name, &node->children, compare_names);
    return found ? *found : NULL;
}

static struct node *add_child(struct node *node, weir_bytes name)
{
    struct node *child = used_bytes < TOPICS_MAX_BYTES ? calloc(1, sizeof *child + name.len) : NULL;
    if (!child)
        return NULL;
    child->name = weir_bytes_of(memcpy(child->name_data, name.data, name.len), name.len);
    child->parent = node;
    if (!tsearch(child, &node->children, compare_names)) {
        free(child);
        return NULL;
    }
    used_bytes += NODE_BYTES + name.len;
    return child;
}

/* Frees the node and its ancestors, as far as nothing needs them. */
static void prune(struct node *node)
{
    while (node != &root && !node->children && LIST_EMPTY(&node->subscriptions)) {
        struct node *parent = node->parent;
        tdelete(node, &parent->children, compare_names);
        used_bytes -= NODE_BYTES + node->name.len;
        free(node);
        node = parent;
    }
}

static struct node *find_node(weir_bytes filter, bool add)
{
    struct node *node = &root;
    for (bool more = true; more;) {
        weir_bytes level;
        more = take_level(&filter, &level);
        struct node *child = find_child(node, level);
        if (!child && !(add && (child = add_child(node, level)))) {
            prune(node);
            return NULL;
        }
        node = child;
    }
    return node;
}

static struct subscription *find_subscription(const struct subscriber *subscriber, struct node *node)
{
    struct subscription **found = tfind(&node, &subscriber->subscriptions, compare_nodes);
    return found ? *found : NULL;
}

static bool add_subscription(struct subscriber *subscriber, struct node *node)
{
    bool allowed = subscriber->count < TOPICS_MAX_SUBSCRIPTIONS && used_bytes < TOPICS_MAX_BYTES;
    struct subscription *subscription = allowed ? malloc(sizeof *subscription) : NULL;
    if (subscription)
        *subscription = (struct subscription){.node = node, .channel = subscriber->channel};
    if (!subscription || !tsearch(subscription, &subscriber->subscriptions, compare_nodes)) {
        free(subscription);
        prune(node);
        return false;
    }
    LIST_INSERT_HEAD(&node->subscriptions, subscription, link);
    subscriber->count++;
    used_bytes += SUBSCRIPTION_BYTES;
    return true;
}

static void free_subscription(void *arg)
{
    struct subscription *subscription = arg;
    LIST_REMOVE(subscription, link);
    prune(subscription->node);
    used_bytes -= SUBSCRIPTION_BYTES;
    free(subscription);
}

bool topics_subscribe(struct subscriber *subscriber, weir_bytes filter)
{
    lock_in_turn(pthread_rwlock_wrlock);
    struct node *node = find_node(filter, true);
    bool subscribed = node && (find_subscription(subscriber, node) || add_subscription(subscriber, node));
    pthread_rwlock_unlock(&lock);
    return subscribed;
}

void topics_unsubscribe(struct subscriber *subscriber, weir_bytes filter)
{
    lock_in_turn(pthread_rwlock_wrlock);
    struct subscription *subscription = find_subscription(subscriber, find_node(filter, false));
    if (subscription) {
        tdelete(subscription, &subscriber->subscriptions, compare_nodes);
        subscriber->count--;
        free_subscription(subscription);
    }
    pthread_rwlock_unlock(&lock);
}

void topics_unsubscribe_all(struct subscriber *subscriber)
{
    lock_in_turn(pthread_rwlock_wrlock);
    tdestroy(subscriber->subscriptions, free_subscription);
    pthread_rwlock_unlock(&lock);
    *subscriber = (struct subscriber){.channel = subscriber->channel};
}

/* Writing under the lock is safe: a write never blocks, and the events that it causes come later. At QoS 0, a
 * write that fails is just a lost message. */
static void deliver(const struct node *node, const weir_bytes *packet)
{
    if (!node)
        return;
    const struct subscription *subscription;
    LIST_FOREACH (subscription, &node->subscriptions, link)
        if (weir_channel_pending_bytes(subscription->channel) <= TOPICS_SLOW_BYTES)
            weir_channel_write(subscription->channel, weir_msg_of_bytes(packet));
}

/* `node` matches the topic up to `rest`, which holds further levels if `more` says so. */
static void match(const struct node *node, weir_bytes rest, bool more, const weir_bytes *packet)
{
    if (!node)
        return;
    bool wildcards_match = node != &root || rest.data[0] != '$';
    if (wildcards_match)
        deliver(find_child(node, weir_bytes_of_text("#")), packet);
    if (!more) {
        deliver(node, packet);
        return;
    }
    weir_bytes level;
    more = take_level(&rest, &level);
    match(find_child(node, level), rest, more, packet);
    if (wildcards_match)
        match(find_child(node, weir_bytes_of_text("+")), rest, more, packet);
}

void topics_publish(weir_bytes topic, const weir_bytes *packet)
{
    lock_in_turn(pthread_rwlock_rdlock);
    match(&root, topic, true, packet);
    pthread_rwlock_unlock(&lock);
}
