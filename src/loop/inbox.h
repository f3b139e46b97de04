/* inbox.h: what another thread may learn of the tasks that it has submitted. */
#ifndef LOOP_INBOX_H
#define LOOP_INBOX_H

#include "loop/loop.h"

/* Whether nothing has been submitted after `task`, and the loop has yet to take it. Any thread. */
bool loop_is_last_in_inbox(const weir_loop *loop, const struct loop_task *task);

#endif
