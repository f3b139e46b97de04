/* budget.h: a limit on the memory that many holders, on any loops, hold together.
 *
 * Over the limit, the largest holders are paused as soon as they grow. If the sum stays over it for a second,
 * or passes it by a quarter, they are shed, the largest first, until an eighth of the budget is free. */
#ifndef LOOP_BUDGET_H
#define LOOP_BUDGET_H

#include "base/list.h"

#include <weir/loop/loop.h>

struct budget;
struct holder;

/* Neither may free the holder, or call a handler's hook. */
struct holder_ops {
    void (*resume)(struct holder *holder);
    void (*shed)(struct holder *holder); /* must call holder_leave */
};

/* It lives inside its owner, who sets the first two fields and zeroes the rest. For its loop's thread. */
struct holder {
    const struct holder_ops *ops;
    void *owner;
    struct ledger *ledger; /* NULL while it holds nothing */
    size_t bytes;
    struct list in_rank, in_paused;
};

/* Any thread. NULL means no memory, and the other two ignore it. */
struct budget *budget_new(size_t limit_bytes);
struct budget *budget_retain(struct budget *budget);
void budget_release(struct budget *budget);

enum { HOLDER_MUST_PAUSE = 1 };

/* Sets what the holder holds, which must be above 0. It may shed holders, this one too.
 * Returns 0, WEIR_ENOMEM, or HOLDER_MUST_PAUSE, after which `resume` or `shed` comes. */
int holder_set(struct holder *holder, struct budget *budget, weir_loop *loop, size_t bytes);

/* The holder holds nothing any more, and gets no further call. */
void holder_leave(struct holder *holder);

#endif
