/* adapter.h: what the loop's side and the executor's side of a blocking handler share. */
#ifndef CHANNEL_BLOCKING_ADAPTER_H
#define CHANNEL_BLOCKING_ADAPTER_H

#include "channel/stand_in.h"
#include "loop/executor.h"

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
    struct stand_in stand_in;
};

extern const weir_msg_type adapter_error_type;

/* Keeps `msg`, if it has a type. Returns NULL and sets `err` on failure. */
struct parcel *parcel_new(struct adapter *adapter, enum parcel_kind kind, weir_msg msg, int *err);
void parcel_free(struct parcel *parcel);
void parcel_return(struct parcel *parcel);

void stand_in_init(struct adapter *adapter);
/* Does the work of the adapter's phase, and delivers its batch. */
void stand_in_run(struct adapter *adapter);

#endif
