/* reconnect.c: weir_reconnect, which dials again whenever it has no connection. */
#include "bootstrap/attempt.h"
#include "bootstrap/backoff.h"
#include "bootstrap/dial.h"
#include "channel/settings.h"

#include <weir/base/memory.h>

struct reconnector {
    weir_attempt attempt;
    struct target target;
    struct dial dial;
    struct backoff backoff;
    weir_timer pause; /* runs while the dial is idle */
    uint64_t connected_at_ms;
    enum loop_state last_state; /* of its loop, in which it still dials */
    bool has_timer;
};

static void try_now(void *arg, int status);

static void report_failure(struct reconnector *self, int err)
{
    weir_error error;
    target_error(&self->target, err, &error);
    target_report(&self->target, NULL, &error);
}

static void finish(struct reconnector *self)
{
    if (self->has_timer)
        timer_destroy(&self->pause);
    report_failure(self, WEIR_ECANCELED);
    target_destroy(&self->target);
    attempt_finish(&self->attempt);
}

static bool ensure_timer(struct reconnector *self)
{
    int err = self->has_timer ? 0 : timer_init(&self->pause, self->attempt.loop, try_now, self);
    self->has_timer = !err;
    if (err && err != WEIR_ECANCELED)
        report_failure(self, err);
    return !err;
}

static bool loop_is_past_it(const struct reconnector *self)
{
    return loop_state(self->target.loop) > self->last_state;
}

static void pause_or_finish(struct reconnector *self)
{
    if (atomic_load(&self->attempt.cancelled) || loop_is_past_it(self) || !ensure_timer(self))
        finish(self);
    else
        weir_timer_start(&self->pause, backoff_next_ms(&self->backoff, self->target.loop), 0);
}

static void connected(struct dial *dial, weir_channel *channel)
{
    struct reconnector *self = CONTAINER_OF(dial, struct reconnector, dial);
    self->connected_at_ms = weir_loop_now_ms(self->target.loop);
    target_report(&self->target, channel, NULL);
}

static void failed(struct dial *dial, const weir_error *error)
{
    struct reconnector *self = CONTAINER_OF(dial, struct reconnector, dial);
    /* WEIR_ECANCELED tells the user that no more calls will come. */
    if (error->code == WEIR_ECANCELED) {
        finish(self);
        return;
    }
    target_report(&self->target, NULL, error);
    pause_or_finish(self);
}

static void gone(struct dial *dial)
{
    struct reconnector *self = CONTAINER_OF(dial, struct reconnector, dial);
    if (weir_loop_now_ms(self->target.loop) - self->connected_at_ms >= self->backoff.options.stable_ms)
        backoff_reset(&self->backoff);
    pause_or_finish(self);
}

static void try_now(void *arg, int status)
{
    struct reconnector *self = arg;
    weir_error error;
    if (status || loop_is_past_it(self))
        finish(self);
    else if (dial_start(&self->dial, &error))
        failed(&self->dial, &error);
}

static void start(weir_attempt *attempt, int status)
{
    struct reconnector *self = CONTAINER_OF(attempt, struct reconnector, attempt);
    bool outlasts = self->target.channel->outlasts_drain || loop_state(attempt->loop) == LOOP_FINISHING;
    self->last_state = outlasts ? LOOP_FINISHING : LOOP_RUNNING;
    if (status && status != WEIR_ECANCELED)
        report_failure(self, status);
    /* The first try needs no timer, so a lack of memory ends it all only if that lasts until the first pause.
     */
    if (!status)
        ensure_timer(self);
    try_now(self, status);
}

static void cancel(weir_attempt *attempt)
{
    struct reconnector *self = CONTAINER_OF(attempt, struct reconnector, attempt);
    if (self->dial.state == DIAL_IDLE)
        finish(self);
    else if (self->dial.state == DIAL_CONNECTED)
        weir_channel_close(self->dial.channel);
    else
        dial_cancel(&self->dial);
}

int weir_reconnect(const weir_client_options *options, const weir_backoff_options *backoff,
                   weir_attempt **attempt, weir_error *error)
{
    static const struct attempt_ops ops = {.start = start, .cancel = cancel};
    static const struct dial_events events = {.connected = connected, .failed = failed, .gone = gone};
    struct reconnector *self = weir_calloc(1, sizeof *self);
    if (!self)
        return weir_error_set(error, WEIR_ENOMEM, "connect");
    int err = backoff_init(&self->backoff, backoff, error);
    if (!err)
        err = target_init(&self->target, options, error);
    if (err)
        goto fail;
    self->dial.events = &events;
    self->dial.target = &self->target;
    self->dial.cancelled = &self->attempt.cancelled;
    err = attempt_submit(&self->attempt, &ops, self->target.loop, attempt);
    if (!err)
        return 0;
    target_error(&self->target, err, error);
    target_destroy(&self->target);
fail:
    weir_free(self);
    return err;
}
