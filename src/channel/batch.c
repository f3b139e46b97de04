/* batch.c: a thread adds writes to its latest batch for as long as that is the last task in the loop's inbox.
 * So every write runs just where a task of its own would have, and handlers get it as it was made. */
#include "channel/batch.h"
#include "channel/remote.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>

enum {
    SMALLEST_BATCH_BYTES = 256,
    LARGEST_BATCH_BYTES = 8192,
    /* While the loop passes a batch on, its bytes count twice. That must be little beside the high mark, and
     * beside the gap from there to the limit, or it would abort a writer that heeds writability. */
    BATCHES_IN_LIMIT = 8,
    WRITE_NS = 100 /* one message, through simple handlers */
};

#define SEALED SIZE_MAX

struct record {
    size_t len;
    uint8_t data[];
};

struct batch {
    struct loop_task task;
    weir_channel *channel;
    weir_ctx *from;
    size_t capacity;
    atomic_uint references;   /* the task's and the writer's */
    _Atomic size_t published; /* how much the loop may read; SEALED once it has begun to */
    size_t filled;            /* the writer's alone */
    size_t next, end;         /* the loop's alone */
    uint8_t records[];
};

static weir_recycler smallest_batches = WEIR_RECYCLER(sizeof(struct batch) + SMALLEST_BATCH_BYTES, 256);

static size_t weight_of(size_t len)
{
    return MAX(len, MESSAGE_LEAST_WEIGHT);
}

/* A record takes its whole weight, so a batch's size bounds what it counts for. */
static size_t record_bytes(size_t len)
{
    return sizeof(struct record) + roundup(weight_of(len), _Alignof(struct record));
}

static struct record *record_at(struct batch *batch, size_t offset)
{
    return (struct record *)(void *)(batch->records + offset);
}

static void free_batch(struct batch *batch)
{
    if (batch->capacity == SMALLEST_BATCH_BYTES)
        weir_recycler_put(&smallest_batches, batch);
    else
        weir_free(batch);
}

static bool drop_reference(struct batch *batch)
{
    return atomic_fetch_sub(&batch->references, 1) == 1;
}

static void release(struct batch *batch)
{
    if (batch && drop_reference(batch))
        free_batch(batch);
}

/* The thread's part of the recycler may have gone already. */
static void release_at_thread_end(void *batch)
{
    if (drop_reference(batch))
        weir_free(batch);
}

/* Each thread keeps its latest batch, so that no other task can come to have that address. */
static weir_slot latest_batch = WEIR_SLOT(release_at_thread_end);

/* The next two return the weight of what they have passed on. */
static size_t deliver_each(struct batch *batch)
{
    size_t weight = 0;
    do {
        const struct record *record = record_at(batch, batch->next);
        weir_bytes bytes = weir_bytes_of(record->data, record->len);
        batch->next += record_bytes(bytes.len);
        weight += weight_of(bytes.len);
        remote_deliver(batch->channel, batch->from, weir_msg_of_bytes(&bytes));
    } while (batch->next < batch->end && (channel_is_closed(batch->channel) || share_spend(WRITE_NS)));
    return weight;
}

/* Each write changes a part of the channel that the writing thread reads, so one costs far less than many. */
static size_t deliver_joined(struct batch *batch)
{
    size_t weight = 0;
    weir_bytes joined = weir_bytes_of(batch->records, 0);
    while (batch->next < batch->end) {
        const struct record *record = record_at(batch, batch->next);
        size_t len = record->len;
        memmove(batch->records + joined.len, record->data, len);
        joined.len += len;
        batch->next += record_bytes(len);
        weight += weight_of(len);
    }
    remote_deliver(batch->channel, batch->from, weir_msg_of_bytes(&joined));
    return weight;
}

/* A stream keeps no boundaries, so only a handler could tell one write from several. */
static bool goes_straight_to_a_stream(const struct batch *batch)
{
    if (channel_is_closed(batch->channel) || !(batch->channel->flags & HAS_STREAM))
        return false;
    const weir_ctx *last = batch->channel->last;
    return !last || !(ctx_writes(last) || last->prev_writer);
}

static void run(struct loop_task *task, int status)
{
    struct batch *batch = CONTAINER_OF(task, struct batch, task);
    weir_channel *channel = batch->channel;
    (void)status; /* see remote.c */
    if (!batch->end)
        batch->end = atomic_exchange(&batch->published, SEALED);
    /* The loop looks at the clock only once in many tasks, and this one may be the work of hundreds. */
    share_check();
    size_t weight = goes_straight_to_a_stream(batch) ? deliver_joined(batch) : deliver_each(batch);
    share_check();
    atomic_fetch_sub(&channel->remote_bytes, weight);
    flow_update(channel);
    if (batch->next < batch->end) {
        loop_submit_next(channel->loop, task);
        return;
    }
    release(batch);
    weir_channel_release(channel);
}

/* Returns where the record ends. */
static size_t put_record(struct batch *batch, const weir_bytes *bytes)
{
    struct record *record = record_at(batch, batch->filled);
    record->len = bytes->len;
    if (bytes->len)
        memcpy(record->data, bytes->data, bytes->len);
    return batch->filled + record_bytes(bytes->len);
}

static bool add_to(struct batch *batch, weir_channel *channel, weir_ctx *from, const weir_bytes *bytes)
{
    if (!batch || batch->channel != channel || batch->from != from ||
        record_bytes(bytes->len) > batch->capacity - batch->filled ||
        !loop_is_last_in_inbox(channel->loop, &batch->task))
        return false;
    size_t filled = batch->filled, end = put_record(batch, bytes);
    if (!atomic_compare_exchange_strong(&batch->published, &filled, end))
        return false;
    batch->filled = end;
    return true;
}

/* A batch is at most twice what the one before came to hold, so memory stays in step with what is counted. */
static NOINLINE bool start_batch(struct batch *previous, weir_channel *channel, weir_ctx *from,
                                 const weir_bytes *bytes)
{
    const struct channel_settings *settings = channel->settings;
    size_t high = settings->high_water, limit = settings->max_output;
    size_t most =
        MIN(LARGEST_BATCH_BYTES, (high < limit ? MIN(high, limit - high) : limit) / BATCHES_IN_LIMIT);
    size_t wanted = MAX(previous ? 2 * previous->filled : 0, record_bytes(bytes->len));
    size_t capacity = MIN(MAX(wanted, SMALLEST_BATCH_BYTES), most);
    if (capacity < record_bytes(bytes->len))
        return false;
    struct batch *batch = capacity == SMALLEST_BATCH_BYTES ? weir_recycler_get(&smallest_batches)
                                                           : weir_malloc(sizeof *batch + capacity);
    if (!batch)
        return false;
    *batch = (struct batch){
        .task.run = run, .channel = channel, .from = from, .capacity = capacity, .references = 2};
    if (weir_slot_set(&latest_batch, batch) != 0) {
        free_batch(batch);
        return false;
    }
    release(previous);
    /* The loop's core read this memory last. Fetched all at once, it spares each write a wait for a line. */
    memset(batch->records, 0, capacity);
    batch->filled = put_record(batch, bytes);
    atomic_init(&batch->published, batch->filled);
    if (loop_submit(weir_channel_retain(channel)->loop, &batch->task) == 0)
        return true;
    release(batch);
    weir_channel_release(channel);
    return false;
}

bool batch_write(weir_channel *channel, weir_ctx *from, const weir_bytes *bytes)
{
    size_t weight = weight_of(bytes->len), ahead = atomic_fetch_add(&channel->remote_bytes, weight);
    bool crosses_mark = ahead + weight + channel_pending(channel) > channel->settings->high_water &&
                        !(channel->shared & SHARED_UNWRITABLE);
    /* With nothing ahead the loop is keeping up, and a batch would hold just this write. */
    if (ahead && !crosses_mark) {
        struct batch *latest = slot_get(&latest_batch);
        if (add_to(latest, channel, from, bytes) || start_batch(latest, channel, from, bytes))
            return true;
    }
    atomic_fetch_sub(&channel->remote_bytes, weight);
    return false;
}

void batch_end_row(void)
{
    struct batch *latest = slot_get(&latest_batch);
    if (latest && weir_slot_set(&latest_batch, NULL) == 0)
        release(latest);
}
