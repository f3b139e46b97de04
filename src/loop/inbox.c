/* inbox.c: looks at a loop's inbox from outside. task.c fills and empties it. */
#include "loop/inbox.h"
#include "loop/state.h"

bool loop_is_last_in_inbox(const weir_loop *loop, const struct loop_task *task)
{
    return atomic_load_explicit(&loop->inbox.queue.top, memory_order_relaxed) == &task->node;
}
