/* share.h: the work that the loop has done in this turn, and whether the one that it is serving may go on.
 *
 * A turn has phases (sockets, timers, tasks, settling), and each phase is a run of visits: to one channel, or
 * for one timer or task. A visit may go on while it is small, or while its phase is within budget. The count
 * is the thread's, so work is charged to whoever caused it, whichever channels it touches. */
#ifndef LOOP_SHARE_H
#define LOOP_SHARE_H

#include "base/slot.h"
#include "support/util.h"

#include <stdbool.h>

enum {
    SHARE_BUDGET_NS = 1000000, /* of a phase; it is also the most that one visit gets */
    SHARE_SMALL_NS = 50000,    /* a visit that needs no more than this never waits, and does not count */
    SHARE_CHECK_NS = 4000      /* the work between two runs of share_check */
};

struct share {
    int64_t left_ns;    /* until the next check; it stays negative once the visit must end */
    int64_t checked_ns; /* the work of this visit before that */
    int64_t phase_ns;   /* the work of earlier visits */
    uint64_t first_check_ns;
    bool visit_checked, phase_checked; /* so that a turn without heavy work has nothing to reset */
};

extern FAST_THREAD_LOCAL struct share share;

static inline int64_t share_visit_ns(void)
{
    return share.checked_ns + SHARE_CHECK_NS - share.left_ns;
}

/* For when `left_ns` has become negative. Returns whether the visit may go on. */
bool share_check(void);

/* Whether the visit may begin a step of that size. */
bool share_admits(uint64_t work_ns);

/* Counts work, and returns whether the visit may go on. */
static inline bool share_spend(uint32_t work_ns)
{
    return LIKELY((share.left_ns -= work_ns) >= 0) || share_check();
}

static inline bool share_is_spent(void)
{
    return UNLIKELY(share.left_ns < 0);
}

void share_end_checked_visit(void);

static inline void share_end_visit(void)
{
    if (UNLIKELY(share.visit_checked))
        share_end_checked_visit();
    share.left_ns = SHARE_CHECK_NS;
}

static inline void share_reset(void)
{
    share = (struct share){.left_ns = SHARE_CHECK_NS};
}

static inline void share_begin_phase(void)
{
    if (UNLIKELY(share.phase_checked))
        share_reset();
}

/* Lets all work through until `share` is set to the result again. */
static inline struct share share_lift(void)
{
    struct share before = share;
    share.left_ns = INT64_MAX;
    return before;
}

#endif
