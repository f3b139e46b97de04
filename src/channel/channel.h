/* channel.h: the inside of a channel, for the channel and bootstrap layers.
 *
 * Calls from handlers only change flags and schedule the channel. The loop settles it once the stack has
 * unwound, and that is where events are fired and memory is freed. */
#ifndef CHANNEL_CHANNEL_H
#define CHANNEL_CHANNEL_H

#include "channel/context.h"
#include "channel/progress.h"
#include "channel/settings.h"
#include "loop/share.h"
#include "support/invariant.h"
#include "support/util.h"

/* A channel's life only moves forward, through channel_enter. What may happen in each state:
 *
 *   State       Input      Writes     Events, timers   Left when
 *   OPEN        fired      taken      fire             a close reaches the head, or the channel is aborted
 *   CLOSING     discarded  refused    fire             the queue is sent, or the carrier passes the close on
 *   LINGERING   discarded  refused    fire             the peer has it all and has ended, or is given up on
 *   CLOSED      none       refused    the last error   pending operations and `inactive` have been called
 *   INACTIVE    none       refused    none             no context is pinned, and `removed` has been called
 *   DISMANTLED  none       refused    none             the socket has closed
 *   RELEASED    none       refused    none             never: the loop has let go, and only handles remain
 *
 * Only a channel with a stream lingers, and any of the first three states may go straight to CLOSED. Calls
 * from handlers move it as far as CLOSED. Only channel_settle moves it further. */
enum channel_state {
    CHANNEL_OPEN,
    CHANNEL_CLOSING,
    CHANNEL_LINGERING,
    CHANNEL_CLOSED,
    CHANNEL_INACTIVE,
    CHANNEL_DISMANTLED,
    CHANNEL_RELEASED
};

/* What does not follow from the state. For the loop's thread alone. */
enum channel_flag {
    /* What it is */
    HAS_STREAM = 1 << 0,
    STAND_IN = 1 << 2,    /* see stand_in.h */
    HAS_CARRIER = 1 << 3, /* such channels come and go quickly, so their memory is recycled */
    IS_CHILD = 1 << 4,    /* has a parent, and is settled before it */
    MULTIPLEXES = 1 << 5, /* see weir_channel_multiplex */
    CHECKED = 1 << 7,     /* see misuse.h */
    /* What settling will do */
    SCHEDULED = 1 << 1,
    FLUSH_DUE = 1 << 6, /* see channel_writes_quickly */
    SEND_DUE = 1 << 8,
    RESUME_DUE = 1 << 9, /* retires removed contexts too */
    WRITABILITY_DUE = 1 << 10,
    DRAIN_DUE = 1 << 11,
    ERROR_DUE = 1 << 12,
    DEFERRED_DUE = 1 << 13, /* weir_carrier_defer's hook, or timers that were put off */
    CLOSES_WHEN_IDLE = 1 << 14,
    /* Reading */
    ACTIVATES = 1 << 15, /* off until the channel starts, and while handlers are being added */
    READING = 1 << 16,   /* what the transport was last told */
    PAUSED_BY_HANDLER = 1 << 17,
    PAUSED_BY_OUTPUT = 1 << 18,
    PAUSED_BY_SINK = 1 << 19,
    PAUSED_BY_CLOSE = 1 << 20, /* in every state but OPEN, so that one test finds any pause */
    INPUT_ENDED = 1 << 21,
    HEAD_HOLDS_END = 1 << 22,
    /* Writing */
    SENDING = 1 << 23,
    WATCHED = 1 << 24,       /* has a deadline: see scheduler.c */
    SHUTTING_DOWN = 1 << 25, /* FIN follows what is queued */
    OUTPUT_ENDED = 1 << 26,  /* FIN has been sent */
    /* The socket's end */
    RESETS = 1 << 27,
    SOCKET_GONE = 1 << 28,
    /* Pauses for the sake of other channels */
    PAUSED_BY_SHARE = 1 << 29,  /* see yield.c */
    PAUSED_BY_BUDGET = 1 << 30, /* see account.c */
    /* The last bit. A close from the channel's own loop waits for tasks: see remote.c */
    PAUSED_FOR_POSTS = INT32_MIN,

    PAUSED_FOR_OTHERS = PAUSED_BY_SHARE | PAUSED_BY_BUDGET,
    PAUSED_AT_TAIL =
        PAUSED_BY_OUTPUT | PAUSED_BY_SINK | PAUSED_BY_CLOSE | PAUSED_FOR_POSTS | PAUSED_FOR_OTHERS,
    PAUSED = PAUSED_AT_TAIL | PAUSED_BY_HANDLER
};

/* For any thread. */
enum channel_shared_flag {
    SHARED_UNWRITABLE = 1 << 0,
    SHARED_HAS_FILES = 1 << 1, /* `pending` includes bytes that the limit ignores */
    SHARED_CLOSE_ASKED = 1 << 2,
    SHARED_CLOSED = 1 << 3,
    SHARED_DROPS_WRITES = 1 << 4,  /* see channel_survives_errors */
    SHARED_ABORT_REQUEST = 1 << 5, /* for `request` to carry out */
    SHARED_REQUEST_QUEUED = 1 << 6,
    SHARED_CLOSE_IN_LINE = 1 << 7 /* the close waits behind tasks, for which the channel is still open */
};

/* Tells whether the pipeline became active all through (`error` is NULL), or why not. */
typedef void channel_ready(weir_channel *channel, const weir_error *error, void *arg);

/* What few channels need, made on first use. */
struct channel_extras {
    weir_channel *channel;
    weir_channel *parent;
    weir_msg_queue kept_input; /* arrived during a pause */
    struct list pending_ops;
    weir_channel *sink;
    struct list sources, source_link;
    weir_address *addresses; /* local, then peer; an empty one is not set */
    struct handshake *handshake;
    size_t early_bytes;          /* were in the socket when a drain came, and still are */
    size_t unacknowledged_bytes; /* see weir_carrier_set_unacknowledged */
    int (*deferred)(weir_ctx *carrier);
    struct list yield_link;
    struct account *account;
    struct {
        struct progress progress;
        uint64_t check_ms;
    } linger; /* of a close whose peer is slow */
};

/* Every idle connection has one, and 184 bytes is what fits in 192 of malloc's. */
struct weir_channel {
    weir_loop *loop;
    struct output *output; /* NULL while nothing is queued */
    weir_ctx *first, *last;
    struct channel_settings *_Atomic settings;
    _Atomic size_t pending;      /* queued and held; written by the loop alone */
    _Atomic size_t remote_bytes; /* on their way from other threads */
    uint32_t flags;
    /* Each pair is set together on a hot path, and is laid out so that one store does it. See words.c. */
    bool writing; /* inside an outbound operation */
    bool wrote_since_words;
    uint8_t has_read : 4; /* a read was fired since this was cleared */
    uint8_t has_words : 4;
    _Atomic uint8_t shared;
    struct io_socket socket; /* a carrier may lend its descriptor; otherwise that is -1 */
    weir_channel *next_scheduled;
    struct channel_extras *extras;
    struct attribute *attributes;
    struct list link;
    struct loop_task request; /* so that closing from another thread allocates nothing */
    uint64_t id;
    uint64_t bytes_sent; /* to the socket; or what a carrier has held and let go */
    _Atomic uint32_t refs;
    _Atomic int reason;
    uint32_t deadline_ms;       /* wraps */
    uint8_t state;              /* an enum channel_state */
    bool interrupted : 1;       /* an outbound operation has fired the event that is being handled */
    bool counts_memory : 1;     /* it, or its parent, has a memory limit or a budget */
    bool all_active : 1;        /* every handler has become active, and none has been added since */
    bool is_delivered : 1;      /* it lingers, and the peer has acknowledged all that it is owed */
    uint8_t drain : 2;          /* an enum drain_state */
    bool holds_drain : 1;       /* it is accepted work, and has called drain_hold */
    bool outlasts_drain : 1;    /* whatever its options say */
    uint8_t block_bits : 5;     /* the size of the last burst of copied writes, as a power of two; or 0 */
    bool has_own_post : 1;      /* its loop's thread has posted a task to it */
    bool has_timer_put_off : 1; /* see context.c */
    uint8_t goodbye_bytes;      /* the end of the output, which `close` hooks wrote */
};

static inline bool channel_is_closed(const weir_channel *channel)
{
    return channel->state >= CHANNEL_CLOSED;
}

static inline bool channel_is_closing(const weir_channel *channel)
{
    return channel->state == CHANNEL_CLOSING || channel->state == CHANNEL_LINGERING;
}

/* A listener or a datagram channel does. */
static inline bool channel_survives_errors(const weir_channel *channel)
{
    return atomic_load_explicit(&channel->shared, memory_order_relaxed) & SHARED_DROPS_WRITES;
}

/* Whether it has FLUSH_DUE and is not CHECKED. Those are the top bits of a byte, so this is one comparison.
 */
static inline bool channel_writes_quickly(const weir_channel *channel)
{
    static_assert(FLUSH_DUE == 0x40 && CHECKED == 0x80, "the flags have moved");
    return (int8_t)channel->flags >= FLUSH_DUE;
}

static inline size_t channel_pending(const weir_channel *channel)
{
    return atomic_load_explicit(&channel->pending, memory_order_relaxed);
}

static inline void channel_set_pending(weir_channel *channel, size_t pending)
{
    atomic_store_explicit(&channel->pending, pending, memory_order_relaxed);
}

static inline weir_pool *channel_pool(const weir_channel *channel)
{
    weir_pool *pool = channel->settings->pool;
    return pool ? pool : weir_loop_pool(channel->loop);
}

static inline struct network *channel_network(const weir_channel *channel)
{
    return loop_core(channel->loop)->network;
}

/* Clears `flag`, and says whether it was set. */
static inline bool channel_take(weir_channel *channel, uint32_t flag)
{
    bool was_set = channel->flags & flag;
    channel->flags &= ~flag;
    return was_set;
}

/* A write may fire an event or an error. What a hook writes in answer is a new write, not a part of the
 * first, so `writing` is off meanwhile. */
struct interruption {
    bool was_writing, was_interrupted;
};

static inline struct interruption channel_interrupt(weir_channel *channel)
{
    struct interruption before = {channel->writing, channel->interrupted};
    channel->interrupted |= channel->writing;
    channel->writing = false;
    return before;
}

static inline void channel_end_interruption(weir_channel *channel, struct interruption before)
{
    channel->writing = before.was_writing;
    channel->interrupted = before.was_interrupted;
}

/* scheduler.c */
int scheduler_admit(weir_channel *channel);
void scheduler_dismiss(weir_channel *channel);
void scheduler_enqueue(weir_channel *channel);
void scheduler_work_early(weir_channel *channel); /* channel_work, in place of settling later in the turn */
void scheduler_settle_children(weir_channel *parent); /* the stack must have unwound */
void scheduler_line_up(weir_channel *channel);        /* for yield_end, in a later turn; it has extras */
bool scheduler_has_line(const weir_channel *channel); /* on its loop */
void scheduler_watch(weir_channel *channel, uint64_t delay_ms);

static inline void channel_schedule(weir_channel *channel, uint32_t due)
{
    channel->flags |= due;
    if (!(channel->flags & SCHEDULED))
        scheduler_enqueue(channel);
}

/* state.c */
void channel_init(weir_channel *channel, weir_loop *loop, struct channel_settings *settings);
int channel_new(weir_loop *loop, struct channel_settings *settings, weir_channel **channel);
int channel_new_carried(weir_loop *loop, weir_channel *parent /* or NULL */,
                        struct channel_settings *settings, weir_channel **channel);
struct channel_extras *channel_extras(weir_channel *channel); /* NULL means no memory */
int channel_check_usable(const weir_channel *channel);        /* 0, WEIR_ETHREAD or WEIR_ECLOSED */
void channel_enter(weir_channel *channel, enum channel_state state);
void channel_refuse_writes(weir_channel *channel); /* from the tail: a close has begun on the loop */
void channel_set_reason(weir_channel *channel, int reason);
void channel_end(weir_channel *channel,
                 uint32_t how); /* enters CLOSED; `how` may have RESETS and ERROR_DUE */
void channel_abort(weir_channel *channel, int reason);
void channel_fail(weir_channel *channel, int reason); /* aborts, and tells the handlers why */
void channel_free_extras(weir_channel *channel);

/* check.c. For builds that check invariants, once the stack has unwound. */
void channel_check(const weir_channel *channel);

/* settle.c */
/* Builds the pipeline and fires `active`. A failure aborts the channel, and logs unless `error` is given. */
int channel_build(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg,
                  weir_error *error);
void channel_start(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg);
void channel_work(weir_channel *channel);   /* what is due on an open channel; the stack must have unwound */
void channel_settle(weir_channel *channel); /* the same, or the next step of closing, which may free it */

/* words.c */
/* Comes before each inbound hook. */
static inline void words_forget(weir_channel *channel)
{
    channel->has_words = false;
}

/* Returns WEIR_ETYPE, with words for a message that reached the socket as it was. */
int words_unsendable(weir_channel *channel, weir_msg msg);
/* An outbound operation or an `added` hook has failed, and `code` goes back to its caller. */
void words_return(weir_channel *channel, int code, bool is_fatal);
/* These keep such words across hooks that weir runs on the way back. */
uint64_t words_set_aside(weir_channel *channel);
void words_take_back(weir_channel *channel, uint64_t serial);
/* For a code from a hook of `ctx`, or with NULL from a call. Without words, the error names `doing`. */
void words_describe(weir_channel *channel, const weir_ctx *ctx, int code, const char *doing,
                    weir_error *error);
void words_describe_abort(const weir_channel *channel, weir_error *error);

/* handshake.c */
int channel_on_ready(weir_channel *channel, channel_ready *ready, void *arg);
bool handshake_note_error(weir_channel *channel, const weir_error *error); /* says whether anyone waits */
void handshake_report(weir_channel *channel, bool ready);

/* pipeline.c */
int pipeline_add_anchor(weir_channel *channel, weir_stage stage, enum ctx_flag anchor, weir_ctx **added);
int pipeline_add_stand_in(weir_channel *channel, weir_stage stage);
void pipeline_activate(weir_channel *channel);
void pipeline_take_out(weir_ctx *ctx);           /* weir_pipeline_remove, past its checks and with no delay */
void pipeline_retire_all(weir_channel *channel); /* of a closed channel */
weir_ctx *pipeline_retire(weir_ctx *ctx);        /* returns the one before it */

/* inbound.c. `from` is the first context that may get the event. */
void inbound_read(weir_channel *channel, weir_msg msg);
void inbound_read_complete(weir_channel *channel, weir_ctx *from);
void inbound_writability(weir_channel *channel);
void inbound_event(weir_channel *channel, weir_ctx *from, weir_msg event);
void inbound_end(weir_channel *channel, weir_ctx *source); /* NULL is the head */

/* outbound.c. These start at the tail. */
int outbound_write(weir_channel *channel, weir_msg msg);
int outbound_flush(weir_channel *channel);
int outbound_shutdown(weir_channel *channel);
int outbound_close(weir_channel *channel);
void outbound_close_as_asked(weir_channel *channel); /* from the context with CTX_CLOSES, if there is one */

/* pause.c */
void pause_set(weir_ctx *ctx, enum ctx_flag reason, bool paused);
int pause_feed(weir_channel *channel, weir_msg msg); /* from the head, or kept there during a pause */
int pause_keep(weir_channel *channel, weir_msg msg);
void pause_end_input(weir_channel *channel);
void pause_resume(weir_channel *channel);
bool pause_holds_end(const weir_channel *channel);

static inline bool pause_keeps_input(const weir_channel *channel)
{
    return channel->extras && channel->extras->kept_input.count;
}

/* flow.c */
void flow_update(weir_channel *channel); /* after `pending` or `remote_bytes` has changed */
void flow_sent(weir_channel *channel);   /* the same, once the socket has been given all that may go */
void flow_announce(weir_channel *channel);
void flow_unpace(weir_channel *channel);

/* yield.c. `pause` is PAUSED_BY_SHARE or 0. The first two return whether the caller must stop its work. */
bool yield_turn(weir_channel *channel, uint32_t pause);
bool yield_or_spend(weir_channel *channel, uint64_t work_ns, uint32_t pause);
int64_t yield_end(weir_channel *channel); /* once the stack has unwound; returns the work that it did */
void yield_finish_output(weir_ctx *ctx);  /* of a handler that is about to be removed */

static inline bool yield_is_waiting(const weir_channel *channel)
{
    return channel->extras && !list_is_empty(&channel->extras->yield_link);
}

/* account.c */
void account_recount(weir_channel *channel);
void account_forget(weir_ctx *ctx);
void account_close(weir_channel *channel); /* of one that has an account and no handlers */

/* After what the channel holds may have changed. It may pause or abort channels, this one too. */
static inline void account_update(weir_channel *channel)
{
    if (UNLIKELY(channel->counts_memory))
        account_recount(channel);
}

/* stream.c */
int stream_write(weir_channel *channel, weir_msg msg);
void stream_flush(weir_channel *channel);
void stream_send(weir_channel *channel);
void stream_update_reading(weir_channel *channel);
void stream_close(weir_channel *channel);
/* Whether input for the channel, or for its parent, waits only because the loop has not got round to it. */
bool stream_is_behind(weir_channel *channel);

static inline bool stream_has_socket(const weir_channel *channel)
{
    return (channel->flags & HAS_STREAM) && channel->state < CHANNEL_INACTIVE;
}

/* delivery.c */
uint64_t delivery_position(const weir_channel *channel); /* how much of `bytes_sent` has reached the peer */
void delivery_watch_output(weir_channel *channel);       /* a send has to wait */
void delivery_check(weir_channel *channel);              /* the deadline of scheduler_watch has come */
/* These are for a closing stream whose output is all with the kernel. */
void delivery_fail_send(weir_channel *channel, int err);
bool delivery_is_complete(const weir_channel *channel);
void delivery_linger(weir_channel *channel);
void delivery_stop(weir_channel *channel, int reason); /* closes; `reason` counts only if output is lost */

/* carrier.c: for a listener or a datagram socket, whose channel no error closes. The carrier closes `fd`. */
void carrier_lend_socket(weir_ctx *carrier, int fd);

/* attribute.c */
void attribute_release_all(weir_channel *channel);

/* message.c */
/* A message that waits by itself takes memory however little it carries, so the limit must count that too. */
enum { MESSAGE_LEAST_WEIGHT = 32 };
/* Its size, but a file range, which takes no memory, counts for little. */
size_t message_weight(weir_msg msg);
void message_queue_splice(weir_msg_queue *to, weir_msg_queue *from);
void message_queue_for_each(const weir_msg_queue *queue, void (*visit)(weir_msg msg));

#endif
