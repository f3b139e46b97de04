/* dial.c: races for a socket, makes a channel of it, and waits for its handshakes. */
#include "bootstrap/dial.h"

#include "bootstrap/race.h"
#include "channel/channel.h"
#include "channel/stream.h"

#include <weir/channel/attribute.h>
#include <weir/channel/context.h>

static void fail(struct dial *dial, int code);

static void loop_closes(struct drain_hook *hook)
{
    fail(CONTAINER_OF(hook, struct dial, stop), WEIR_ECANCELED);
}

static void stop_watching(struct dial *dial)
{
    drain_hook_remove(&dial->stop);
    timer_destroy(&dial->deadline);
}

static void report_if_settled(struct dial *dial)
{
    if (dial->channel || dial->awaits_ready)
        return;
    weir_error failure = dial->failure;
    dial->state = DIAL_IDLE;
    dial->events->failed(dial, &failure);
}

/* The user's `arg` may go with the report, so that waits until the channel's handlers are removed. */
static void begin_failing(struct dial *dial)
{
    dial->state = DIAL_FAILING;
    stop_watching(dial);
    if (dial->channel)
        weir_channel_abort(dial->channel, dial->failure.code);
    else
        report_if_settled(dial);
}

static void fail(struct dial *dial, int code)
{
    if (dial->state == DIAL_RACING) {
        race_abandon(dial->race, code, &dial->failure);
    } else if (dial->state == DIAL_HANDSHAKING) {
        weir_error_set(&dial->failure, code, "handshake");
        target_blame(dial->target, &dial->peer, &dial->failure);
    } else {
        return;
    }
    begin_failing(dial);
}

static bool is_cancelled(const struct dial *dial)
{
    return dial->cancelled && atomic_load(dial->cancelled);
}

static void channel_gone(void *value)
{
    struct dial *dial = value;
    dial->channel = NULL;
    if (dial->state == DIAL_FAILING) {
        report_if_settled(dial);
    } else if (dial->state == DIAL_CONNECTED) {
        dial->state = DIAL_IDLE;
        if (dial->events->gone)
            dial->events->gone(dial);
    }
}

static const weir_attribute dial_attribute = WEIR_ATTRIBUTE(.name = "dial", .release = channel_gone);

static void handshakes_ended(weir_channel *channel, const weir_error *error, void *arg)
{
    struct dial *dial = arg;
    dial->awaits_ready = false;
    if (dial->state == DIAL_FAILING) {
        report_if_settled(dial);
    } else if (is_cancelled(dial)) {
        fail(dial, WEIR_ECANCELED);
    } else if (error) {
        dial->failure = *error;
        target_blame(dial->target, &dial->peer, &dial->failure);
        begin_failing(dial);
    } else {
        dial->state = DIAL_CONNECTED;
        channel->outlasts_drain = dial->keeps_channel;
        stop_watching(dial);
        if (!dial->events->gone)
            weir_channel_set_attribute(channel, &dial_attribute, NULL);
        dial->events->connected(dial, channel);
    }
}

static int open_channel(struct dial *dial, int fd)
{
    const struct target *target = dial->target;
    struct loop_core *core = loop_core(target->loop);
    if (is_cancelled(dial)) {
        core->network->close(core->network, fd);
        return WEIR_ECANCELED;
    }
    weir_channel *channel;
    int err = stream_open(target->loop, fd, dial->peer.as.any.sa_family, target->channel, &channel);
    if (err)
        return err;
    err = weir_channel_set_attribute(channel, &dial_attribute, dial);
    if (err) {
        weir_channel_abort(channel, err);
        return err;
    }
    dial->channel = channel;
    channel->outlasts_drain = true;
    err = channel_on_ready(channel, handshakes_ended, dial);
    dial->awaits_ready = !err;
    return err;
}

static void race_ended(void *arg, int fd, const weir_address *peer, const weir_error *error)
{
    struct dial *dial = arg;
    const struct target *target = dial->target;
    if (error) {
        dial->failure = *error;
        begin_failing(dial);
        return;
    }
    dial->state = DIAL_HANDSHAKING;
    dial->peer = *peer;
    int err = open_channel(dial, fd);
    if (err) {
        target_error(target, err, &dial->failure);
        begin_failing(dial);
        return;
    }
    channel_start(dial->channel, target->setup, target->handler, target->arg);
}

static void deadline_passed(void *arg, int status)
{
    fail(arg, status ? status : WEIR_ETIMEDOUT);
}

int dial_start(struct dial *dial, weir_error *error)
{
    const struct target *target = dial->target;
    dial->stop.run = loop_closes;
    if (drain_hook_add(&dial->stop, target->loop, WEIR_DRAIN_CLOSING))
        return target_error(target, WEIR_ECANCELED, error);
    int err = timer_init(&dial->deadline, target->loop, deadline_passed, dial);
    if (err) {
        drain_hook_remove(&dial->stop);
        return target_error(target, err, error);
    }
    err = race_start(target, race_ended, dial, &dial->race);
    if (err) {
        stop_watching(dial);
        return target_error(target, err, error);
    }
    dial->state = DIAL_RACING;
    weir_timer_start(&dial->deadline, target->timeout_ms, 0);
    return 0;
}

void dial_cancel(struct dial *dial)
{
    fail(dial, WEIR_ECANCELED);
}

struct dial *dial_of(weir_channel *channel, const struct dial_events *events)
{
    struct dial *dial = weir_channel_attribute(channel, &dial_attribute);
    /* A child channel sees its parent's attributes. */
    return dial && dial->events == events && dial->channel == channel ? dial : NULL;
}
