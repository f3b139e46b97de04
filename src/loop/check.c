/* check.c: what holds of every loop between its turns. Test builds run it after each. */
#include "loop/state.h"

static void check_drain(const weir_loop *loop, enum loop_state state)
{
    const struct loop_stop *stop = &loop->stop;
    INVARIANT(IMPLIES(state > LOOP_RUNNING, loop_is_stopping(loop)));
    INVARIANT(IMPLIES(state >= LOOP_FINISHING, list_is_empty(&stop->hooks[WEIR_DRAIN_FINISHING])));
    INVARIANT(IMPLIES(state >= LOOP_CLOSING, list_is_empty(&stop->hooks[WEIR_DRAIN_CLOSING])));

    /* No loop gets ahead of its group, except at its deadline, and none is overtaken before it has counted.
     */
    enum group_phase phase = stop->drain->phase;
    bool is_overdue = loop->core.now_ns >= stop->deadline_ns;
    INVARIANT(IMPLIES(state >= LOOP_CLOSING, phase >= GROUP_CLOSING || is_overdue));
    INVARIANT(IMPLIES(state == LOOP_ABORTING, is_overdue));
    INVARIANT(IMPLIES(state >= LOOP_ABORTING, phase == GROUP_ENDING));
    INVARIANT(IMPLIES(state == LOOP_RUNNING, stop->is_counting && stop->is_busy && phase != GROUP_CLOSING));
    INVARIANT(IMPLIES(stop->patience_ns != NEVER, state >= LOOP_ABORTING));
}

void loop_check(const weir_loop *loop)
{
    enum loop_state state = loop->state;
    INVARIANT(state >= LOOP_RUNNING && state != LOOP_CANCELLING_TASKS && state != LOOP_CANCELLING_TIMERS);
    INVARIANT((state == LOOP_ENDED) == !loop->core.transport);
    INVARIANT(loop->references > 0 && !loop->tasks.asleep);
    check_drain(loop, state);
    if (state != LOOP_ENDED)
        return;
    /* Every callback that it accepted has run. */
    INVARIANT(loop->tasks.ready.count == 0 && timer_queue_count(&loop->timers) == 0);
    INVARIANT(list_is_empty(&loop->jobs) && list_is_empty(&loop->watchers));
    INVARIANT(!loop->core.scheduler || loop->core.scheduler->channels == 0);
}
