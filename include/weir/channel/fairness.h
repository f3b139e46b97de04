/* fairness.h: how a handler keeps one heavy connection from hurting the others, in time and in memory.
 *
 * Work is counted in nanoseconds, as a handler estimates them. A fixed estimate serves as well as a measured
 * one, and keeps a simulation repeatable. weir itself counts each call of `decode`, and large sends.
 *
 * Thread: every call here is for the thread that runs the handler's hooks. On an executor, they do nothing.
 */
#ifndef WEIR_CHANNEL_FAIRNESS_H
#define WEIR_CHANNEL_FAIRNESS_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/**
 * Asks for `work_ns` of the channel's share of this turn, before a step that costs about that much. Steps
 * should stay under a millisecond.
 *
 * Returns: true, having counted the work; or false if the step must wait. Reading is then paused until a
 *          later turn, in which this handler's `resume` hook runs, even if later handlers pause, and its
 *          `decode` is called again. If the handler is removed first and holds output (see
 *          weir_ctx_set_held), `resume` runs inside the call that removes it, and is refused nothing.
 */
bool weir_ctx_ask_share(weir_ctx *ctx, uint64_t work_ns);

/**
 * Counts work that could not wait, against the channel, task or timer that the loop is serving. Once its
 * share is spent, the decoders and the reading that led to the work wait for a later turn. Thread: any.
 */
void weir_spend_share(uint64_t work_ns);

/**
 * Says how much memory this handler holds in all, toward the connection's `max_memory_bytes` and its budgets.
 * Until a handler first calls this, what it gave to weir_ctx_set_held counts instead. weir itself counts
 * queued output and the input that it keeps for decoders and pauses. The figure goes when the handler does.
 *
 * Returns: 0; or WEIR_ESHED or WEIR_ENOMEM, having aborted the connection.
 */
int weir_ctx_set_memory(weir_ctx *ctx, size_t bytes);

WEIR_END_DECLS
#endif
