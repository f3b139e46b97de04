/* adapter.h: runs a handler on an executor, behind a stand-in context. */
#ifndef CHANNEL_BLOCKING_ADAPTER_H
#define CHANNEL_BLOCKING_ADAPTER_H

#include "channel/channel.h"
#include "loop/executor.h"

/* The stage that stands in for `blocking` in the real pipeline. It borrows `blocking` until it is added. */
weir_stage adapter_stage(const weir_stage *blocking);

/* If `ctx` is an adapter, removes its handler and returns true. The adapter follows once it holds nothing, or
 * later events would overtake those that are still on the executor. */
bool adapter_leave(weir_ctx *ctx);

/* Whether `ctx` is an adapter with input that has yet to be passed on. */
bool adapter_holds_input(weir_ctx *ctx);

/* The few calls that a stand-in cannot serve through its own pipeline. */
weir_channel *adapter_real_channel(const weir_ctx *stand_in);
void adapter_start_timer(weir_ctx *stand_in, uint64_t delay_ms);
int adapter_mark(weir_ctx *stand_in, weir_callback *callback, void *arg);
void adapter_remove(weir_ctx *stand_in);

/* Shared by loop_side.c, which is the loop's side, and executor_side.c, which is the executor's. */

enum parcel_kind {
    PARCEL_ACTIVE,
    PARCEL_READ,
    PARCEL_READ_COMPLETE,
    PARCEL_INPUT_END,
    PARCEL_EVENT,
    PARCEL_ERROR,
    PARCEL_WRITABILITY,
    PARCEL_TIMER,
    PARCEL_WRITE,
    PARCEL_MARK,
    PARCEL_FLUSH,
    PARCEL_SHUTDOWN,
    PARCEL_CLOSE,
    PARCEL_REMOVE
};

/* An event on its way to the executor, or back from it. */
struct parcel {
    struct loop_task task;
    struct list link;
    struct adapter *adapter;
    enum parcel_kind kind;
    weir_msg msg;
    size_t weight;
    uint64_t delay_ms;
    weir_callback *callback;
    void *arg;
    int status;
};

enum adapter_phase { ADAPTER_STARTING, ADAPTER_RUNNING, ADAPTER_ENDING, ADAPTER_REMOVING, ADAPTER_DONE };

struct adapter {
    weir_ctx *ctx; /* in the real pipeline */
    weir_stage stage;

    /* The loop's */
    struct job job;
    struct loop_task refusal;
    int refusal_status;
    struct pending_op op;
    struct list waiting, returned;
    size_t backlog_count, backlog_bytes, held_bytes;
    struct parcel farewell; /* so that removing allocates nothing */
    bool job_runs, is_cancelled;

    /* The job's while it runs, and otherwise the loop's */
    enum adapter_phase phase;
    struct list batch;
    bool timer_is_stopped, has_relayed_read;
    weir_channel private_channel;
};

extern const weir_msg_type adapter_error_type;

/* Keeps `msg`, if it has a type. Returns NULL and sets `err` on failure. */
struct parcel *parcel_new(struct adapter *adapter, enum parcel_kind kind, weir_msg msg, int *err);
void parcel_free(struct parcel *parcel);
void parcel_return(struct parcel *parcel);

void stand_in_init(struct adapter *adapter);
/* Does the work of `phase`. */
void stand_in_run(struct adapter *adapter);

#endif
