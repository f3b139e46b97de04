/* channelset.c: a set of channels on any loops.
 *
 * A table under one lock says who is a member. Each loop also has a shard, the list of its own members, which
 * only that loop touches, so a broadcast holds the lock just long enough to post. A member is an attribute of
 * its channel, whose release hook is how the set learns of a close. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/channel/attribute.h>
#include <weir/channel/channel.h>
#include <weir/channel/fairness.h>
#include <weir/handler/channelset.h>

#include "handler/member_table.h"
#include "support/util.h"

enum {
    DEFAULT_SLOW_BYTES = 4 << 20,
    DEFAULT_MAX_BACKLOG_BYTES = 64 << 20,
    /* How far past slow_bytes one turn may take a member, before it is judged without waiting for its send.
     */
    MAX_UNTRIED_BYTES = 32 << 20,
    FIRST_SHARD_CAPACITY = 8,
    JOB_OVERHEAD_BYTES = 256,
    /* What a member costs, for the sender's share of the turn. Larger messages are not copied. */
    MEMBER_NS = 10,
    COPIED_BYTES = 4096,
    COPIED_BYTES_PER_NS = 16,
    LOOK_AHEAD = 8,
    CACHE_LINE_BYTES = 64
};
#define UNATTACHED UINT32_MAX

struct shard {
    weir_channelset *set;
    weir_loop *loop; /* Valid while there are members. */
    /* Under the set's lock. The shard is in the set's list while it has members. */
    struct shard *next;
    size_t population;
    atomic_size_t references; /* One for being in the list, and one for each visit. */
    /* The loop's own. */
    struct member **members;
    uint32_t count, capacity;
    size_t busy; /* Walks under way, and what the loop has put off until after them. */
};

struct weir_channelset {
    weir_attribute key;
    weir_channelset_options options;
    atomic_size_t references; /* The owner's, and one for each shard, job and tidying task. */
    atomic_size_t backlog_bytes;
    pthread_mutex_t lock;
    struct member_table table;
    struct shard *shards;
    size_t shard_count;
};

enum action { WRITE, CLOSE, FORGET };

struct visit {
    struct job *job;
    struct shard *shard;
    bool put_off;
};

/* Something to do to every member, with one visit for each loop. */
struct job {
    weir_channelset *set;
    atomic_size_t references;
    enum action action;
    weir_msg msg;
    uint64_t except_id;
    size_t cost_bytes;
    struct visit visits[];
};

static weir_channelset *retain_set(weir_channelset *set)
{
    atomic_fetch_add(&set->references, 1);
    return set;
}

static void release_set(weir_channelset *set)
{
    if (atomic_fetch_sub(&set->references, 1) > 1)
        return;
    pthread_mutex_destroy(&set->lock);
    weir_free(set->table.slots);
    weir_free(set);
}

static void release_shard(struct shard *shard)
{
    if (atomic_fetch_sub(&shard->references, 1) > 1)
        return;
    release_set(shard->set);
    weir_free(shard->members);
    weir_free(shard);
}

/* These three need the lock. */

static void unlist(weir_channelset *set, struct member *member)
{
    if (member->listed)
        member_table_remove(&set->table, member);
    member->listed = false;
}

static struct shard *shard_for(weir_channelset *set, weir_loop *loop)
{
    struct shard *shard = set->shards;
    while (shard && shard->loop != loop)
        shard = shard->next;
    if (shard || !(shard = weir_calloc(1, sizeof *shard)))
        return shard;
    shard->set = retain_set(set);
    shard->loop = loop;
    atomic_init(&shard->references, 1);
    shard->next = set->shards;
    set->shards = shard;
    set->shard_count++;
    return shard;
}

static int list(weir_channelset *set, weir_channel *channel, struct member *member)
{
    if (member_table_find(&set->table, weir_channel_id(channel)))
        return WEIR_EEXIST;
    if (member_table_reserve(&set->table))
        return WEIR_ENOMEM;
    member->shard = shard_for(set, weir_channel_loop(channel));
    if (!member->shard)
        return WEIR_ENOMEM;
    member->shard->population++;
    member->channel = weir_channel_retain(channel);
    member->index = UNATTACHED;
    member->listed = true;
    member_table_insert(&set->table, member);
    return 0;
}

/* Joining and leaving. */

/* An attached member ends on its loop, as the attribute's release hook. */
static void end_member(void *value)
{
    struct member *member = value;
    struct shard *shard = member->shard;
    weir_channelset *set = shard->set;
    if (member->index != UNATTACHED) {
        struct member *last = shard->members[--shard->count];
        last->index = member->index;
        shard->members[last->index] = last;
    }

    pthread_mutex_lock(&set->lock);
    unlist(set, member);
    bool deserted = --shard->population == 0;
    if (deserted) {
        struct shard **link = &set->shards;
        while (*link != shard)
            link = &(*link)->next;
        *link = shard->next;
        set->shard_count--;
    }
    pthread_mutex_unlock(&set->lock);

    weir_channel_release(member->channel);
    weir_free(member);
    if (deserted)
        release_shard(shard);
}

static int make_room(struct shard *shard)
{
    if (shard->count < shard->capacity)
        return 0;
    uint32_t capacity = shard->capacity ? shard->capacity + shard->capacity / 2 : FIRST_SHARD_CAPACITY;
    struct member **members = weir_realloc(shard->members, capacity * sizeof(struct member *));
    if (!members)
        return WEIR_ENOMEM;
    shard->members = members;
    shard->capacity = capacity;
    return 0;
}

static int attach(struct member *member)
{
    struct shard *shard = member->shard;
    int err = make_room(shard);
    if (!err)
        err = weir_channel_set_attribute(member->channel, &shard->set->key, member);
    if (!err) {
        member->index = shard->count;
        shard->members[shard->count++] = member;
    }
    return err;
}

static void attach_later(weir_channel *channel, void *arg, int status)
{
    struct member *member = arg;
    int err = status ? status : member->listed ? attach(member) : WEIR_ENOENT;
    if (err == WEIR_ENOMEM) /* Nobody is left to tell, and the channel would miss every broadcast. */
        weir_channel_abort(channel, err);
    if (err)
        end_member(member);
}

static void attach_after_walk(weir_channel *channel, void *arg, int status)
{
    ((struct member *)arg)->shard->busy--;
    attach_later(channel, arg, status);
}

int weir_channelset_add(weir_channelset *set, weir_channel *channel)
{
    if (!weir_channel_is_open(channel))
        return WEIR_ECLOSED;
    struct member *member = weir_calloc(1, sizeof *member);
    if (!member)
        return WEIR_ENOMEM;
    pthread_mutex_lock(&set->lock);
    int err = list(set, channel, member);
    pthread_mutex_unlock(&set->lock);
    if (err) {
        weir_free(member);
        return err;
    }

    if (!weir_loop_is_current(member->shard->loop)) {
        err = weir_channel_post(channel, attach_later, member);
    } else if (member->shard->busy) {
        err = weir_channel_post(channel, attach_after_walk, member);
        member->shard->busy += !err;
    } else {
        err = attach(member);
    }
    if (err)
        end_member(member);
    return err;
}

static void tidy(weir_channel *channel, void *arg, int status)
{
    weir_channelset *set = arg;
    const struct member *member = status ? NULL : weir_channel_attribute(channel, &set->key);
    if (member && member->channel == channel && !member->listed)
        weir_channel_set_attribute(channel, &set->key, NULL);
    release_set(set);
}

int weir_channelset_remove(weir_channelset *set, weir_channel *channel)
{
    pthread_mutex_lock(&set->lock);
    struct member *member = member_table_find(&set->table, weir_channel_id(channel));
    if (member)
        unlist(set, member);
    pthread_mutex_unlock(&set->lock);
    if (!member)
        return WEIR_ENOENT;
    /* If the task is refused, the member's few bytes stay until the channel closes. */
    if (weir_channel_post(channel, tidy, retain_set(set)))
        release_set(set);
    return 0;
}

weir_channel *weir_channelset_find(weir_channelset *set, uint64_t id)
{
    pthread_mutex_lock(&set->lock);
    const struct member *member = member_table_find(&set->table, id);
    weir_channel *channel = member ? weir_channel_retain(member->channel) : NULL;
    pthread_mutex_unlock(&set->lock);
    return channel;
}

size_t weir_channelset_size(weir_channelset *set)
{
    pthread_mutex_lock(&set->lock);
    size_t size = set->table.count;
    pthread_mutex_unlock(&set->lock);
    return size;
}

static int compare_ids(const void *one, const void *other)
{
    uint64_t a = weir_channel_id(*(weir_channel *const *)one),
             b = weir_channel_id(*(weir_channel *const *)other);
    return (a > b) - (a < b);
}

int weir_channelset_walk(weir_channelset *set, weir_channel_visitor *visit, void *arg)
{
    pthread_mutex_lock(&set->lock);
    size_t count = set->table.count;
    weir_channel **channels = count ? weir_calloc(count, sizeof(weir_channel *)) : NULL;
    if (channels)
        member_table_retain_all(&set->table, channels);
    pthread_mutex_unlock(&set->lock);
    if (!channels)
        return count ? WEIR_ENOMEM : 0;
    /* The table's order depends on the ids themselves, which differ when a simulation is replayed. */
    qsort(channels, count, sizeof(weir_channel *), compare_ids);
    int result = 0;
    for (size_t i = 0; i < count; i++) {
        if (!result)
            result = visit(channels[i], arg);
        weir_channel_release(channels[i]);
    }
    weir_free(channels);
    return result;
}

/* Jobs. */

static void end_try(weir_channel *channel, void *arg, int status)
{
    weir_channelset *set = arg;
    struct member *member = status ? NULL : weir_channel_attribute(channel, &set->key);
    if (member && member->channel == channel)
        member->pace =
            weir_channel_pending_bytes(channel) > set->options.slow_bytes ? PACE_HAS_TRIED : PACE_KEEPS_UP;
    release_set(set);
}

/* On io_uring the outcome of a send is known only in the next turn, which is when a second task runs. */
static void try_to_send(weir_channel *channel, void *arg, int status)
{
    weir_channelset *set = arg;
    if (!status && weir_channel_pending_bytes(channel) > set->options.slow_bytes)
        weir_channel_flush(channel);
    if (status || weir_channel_post(channel, end_try, set))
        end_try(channel, set, status);
}

/* For a member that is over slow_bytes, or that the message at hand takes there. */
static bool is_slow(weir_channelset *set, struct member *member, size_t pending_bytes)
{
    size_t excess_bytes = pending_bytes - MIN(pending_bytes, set->options.slow_bytes);
    if (excess_bytes && (member->pace == PACE_HAS_TRIED || excess_bytes > MAX_UNTRIED_BYTES))
        return true;
    if (member->pace != PACE_TRYING_TO_SEND) {
        member->pace = PACE_TRYING_TO_SEND;
        int err = weir_channel_post(member->channel, try_to_send, retain_set(set));
        if (err)
            end_try(member->channel, set, err == WEIR_ECLOSED ? err : 0);
    }
    return false;
}

/* Returns the error of a write that cost the member its connection. */
static int deliver(const struct job *job, struct member *member)
{
    const weir_channelset_options *options = &job->set->options;
    weir_channel *channel = member->channel;
    if (weir_channel_id(channel) == job->except_id)
        return 0;
    size_t pending_bytes = weir_channel_pending_bytes(channel);
    if (LIKELY(pending_bytes + job->cost_bytes <= options->slow_bytes)) {
        if (member->pace == PACE_HAS_TRIED)
            member->pace = PACE_KEEPS_UP;
    } else if (is_slow(job->set, member, pending_bytes)) {
        if (options->slow == WEIR_SLOW_DROP)
            weir_channel_abort(channel, WEIR_ESTALLED);
        return 0;
    }
    int err = weir_channel_write(channel, job->msg);
    if (!err || err == WEIR_ECLOSED || err == -EPIPE)
        return 0;
    weir_channel_abort(channel, err);
    return err;
}

/* In a large set every member is a cache miss, unless it is asked for early. */
static void prefetch(const struct shard *shard, uint32_t index)
{
    if (index < 2 * LOOK_AHEAD)
        return;
    __builtin_prefetch(shard->members[index - 2 * LOOK_AHEAD]);
    const char *channel = (const char *)shard->members[index - LOOK_AHEAD]->channel;
    for (size_t line = 0; line < 3; line++)
        __builtin_prefetch(channel + line * CACHE_LINE_BYTES, 1);
}

/* It goes backwards, so that the member at hand may leave. Nothing else changes the list meanwhile: a close
 * releases attributes later, and a hook that uses the set finds the shard busy. */
static void walk(const struct job *job, struct shard *shard)
{
    size_t aborted = 0;
    int cause = 0;
    weir_spend_share(shard->count * (MEMBER_NS + MIN(job->cost_bytes, COPIED_BYTES) / COPIED_BYTES_PER_NS));
    shard->busy++;
    for (uint32_t i = shard->count; i-- > 0;) {
        int err = 0;
        struct member *member = shard->members[i];
        prefetch(shard, i);
        if (job->action == FORGET)
            weir_channel_set_attribute(member->channel, &job->set->key, NULL);
        else if (!atomic_load_explicit(&member->listed, memory_order_relaxed))
            continue;
        else if (job->action == WRITE)
            err = deliver(job, member);
        else
            weir_channel_close(member->channel);
        if (err) {
            aborted++;
            cause = err;
        }
    }
    shard->busy--;
    if (aborted)
        weir_log_limited(WEIR_LOG_WARNING,
                         "a broadcast aborted %zu of a set's channels, whose writes failed: %s", aborted,
                         weir_strerror(cause));
}

static void release_job(struct job *job)
{
    if (atomic_fetch_sub(&job->references, 1) > 1)
        return;
    atomic_fetch_sub(&job->set->backlog_bytes, job->cost_bytes);
    weir_msg_release(&job->msg);
    release_set(job->set);
    weir_free(job);
}

static void run_visit(void *arg, int status)
{
    const struct visit *visit = arg;
    if (!status) {
        visit->shard->busy -= visit->put_off;
        walk(visit->job, visit->shard);
    }
    release_shard(visit->shard);
    release_job(visit->job);
}

/* Needs the lock. Gives back, in `own`, a visit for the caller to run once it has let go of the lock.
 * One thread may have several loops, as with embedded channels: the others get a task. */
static int post_visits(struct job *job, struct visit **own)
{
    int result = 0;
    struct visit *visit = job->visits;
    for (struct shard *shard = job->set->shards; shard; shard = shard->next, visit++) {
        bool current = weir_loop_is_current(shard->loop), put_off = current && (shard->busy || *own);
        *visit = (struct visit){job, shard, put_off};
        atomic_fetch_add(&job->references, 1);
        atomic_fetch_add(&shard->references, 1);
        if (current && !put_off) {
            *own = visit;
            continue;
        }
        int err = weir_loop_post(shard->loop, run_visit, visit);
        if (err) {
            atomic_fetch_sub(&job->references, 1);
            atomic_fetch_sub(&shard->references, 1);
            result = err == WEIR_ECLOSED ? result : err;
        } else if (put_off) {
            shard->busy++;
        }
    }
    return result;
}

/* Takes `kept`, whatever the result. */
static int start_job(weir_channelset *set, enum action action, weir_msg kept, uint64_t except_id)
{
    size_t cost_bytes = action == WRITE ? weir_msg_size(kept) + JOB_OVERHEAD_BYTES : 0;
    pthread_mutex_lock(&set->lock);
    struct job *job = weir_malloc(sizeof *job + set->shard_count * sizeof(struct visit));
    if (!job) {
        pthread_mutex_unlock(&set->lock);
        weir_msg_release(&kept);
        return WEIR_ENOMEM;
    }
    *job = (struct job){retain_set(set), 1, action, kept, except_id, cost_bytes};
    atomic_fetch_add(&set->backlog_bytes, cost_bytes);
    struct visit *own = NULL;
    int err = post_visits(job, &own);
    pthread_mutex_unlock(&set->lock);

    if (own)
        run_visit(own, 0);
    release_job(job);
    return err;
}

int weir_channelset_broadcast(weir_channelset *set, weir_msg msg, const weir_channel *except)
{
    if (set->backlog_bytes > set->options.max_backlog_bytes)
        return WEIR_EAGAIN;
    weir_msg kept;
    int err = weir_msg_keep(msg, &kept);
    return err ? err : start_job(set, WRITE, kept, except ? weir_channel_id(except) : 0);
}

size_t weir_channelset_backlog_bytes(const weir_channelset *set)
{
    return set->backlog_bytes;
}

int weir_channelset_close(weir_channelset *set)
{
    return start_job(set, CLOSE, weir_msg_of(NULL, NULL), 0);
}

int weir_channelset_new(const weir_channelset_options *given, weir_channelset **out, weir_error *error)
{
    weir_channelset_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_CHANNELSET");
    if (options.slow != WEIR_SLOW_DROP && options.slow != WEIR_SLOW_SKIP)
        return weir_error_set(error, WEIR_EINVAL, "slow is neither WEIR_SLOW_DROP nor WEIR_SLOW_SKIP");
    if (!options.slow_bytes)
        options.slow_bytes = DEFAULT_SLOW_BYTES;
    if (!options.max_backlog_bytes)
        options.max_backlog_bytes = DEFAULT_MAX_BACKLOG_BYTES;

    weir_channelset *set = weir_calloc(1, sizeof *set);
    if (!set)
        return weir_error_set(error, WEIR_ENOMEM, "make a channel set");
    set->key = (weir_attribute)WEIR_ATTRIBUTE(.name = "channel set", .release = end_member);
    set->options = options;
    atomic_init(&set->references, 1);
    pthread_mutex_init(&set->lock, NULL);
    *out = set;
    return 0;
}

void weir_channelset_free(weir_channelset *set)
{
    if (!set)
        return;
    /* If this fails, the set lasts until its members have closed. */
    start_job(set, FORGET, weir_msg_of(NULL, NULL), 0);
    release_set(set);
}
