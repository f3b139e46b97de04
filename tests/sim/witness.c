/* witness.c: the head of the front's pipeline in an ordeal. It counts, times out, and is sometimes slow. */
#include "sim/ordeal.h"

struct wire *ordeal_wire(struct ordeal *ordeal, uint16_t port)
{
    for (size_t i = 0; i < ordeal->wire_count; i++)
        if (ordeal->wires[i].port == port)
            return &ordeal->wires[i];
    assert(ordeal->wire_count < ORDEAL_WIRES);
    struct wire *wire = &ordeal->wires[ordeal->wire_count++];
    *wire = (struct wire){ordeal, port};
    return wire;
}

size_t witness_count(const struct ordeal *ordeal)
{
    size_t count = 0;
    for (size_t i = 0; i < ordeal->wire_count; i++)
        count += ordeal->wires[i].witness != NULL;
    return count;
}

void witness_dawdle(struct ordeal *ordeal)
{
    struct trial *trial = &ordeal->trial;
    bool has_just_done_so = weir_sim_now_ms(trial->sim) < ordeal->held_up_until_ms + ORDEAL_BEAT_MS / 2;
    if (!ordeal->long_turns_left || trial_random(trial, has_just_done_so ? 3 : 20))
        return;
    ordeal->long_turns_left--;
    weir_sim_spend(trial->sim, ORDEAL_READ_TIMEOUT_MS + trial_random(trial, ORDEAL_READ_TIMEOUT_MS / 2));
    ordeal->held_up_until_ms = weir_sim_now_ms(trial->sim);
}

static int count_input(weir_ctx *ctx, weir_msg msg)
{
    ((struct wire *)weir_ctx_arg(ctx))->heard += weir_msg_size(msg);
    return weir_ctx_fire_read(ctx, msg);
}

static int drop_heartbeat(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_size(msg) ? weir_ctx_fire_read(ctx, msg) : 0;
}

static int dawdle(weir_ctx *ctx)
{
    witness_dawdle(((struct wire *)weir_ctx_arg(ctx))->ordeal);
    return 0;
}

static int tick(weir_ctx *ctx)
{
    struct wire *wire = weir_ctx_arg(ctx);
    (wire->ordeal->pauses && ++wire->ticks % 6 >= 4 ? weir_ctx_pause : weir_ctx_resume)(ctx);
    if (wire->ordeal->beats)
        weir_ctx_start_timer(ctx, 3 * ORDEAL_BEAT_MS);
    return dawdle(ctx);
}

static int count_output(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_ctx_write(ctx, msg);
    if (!err && msg.type != &weir_marker_type)
        ((struct wire *)weir_ctx_arg(ctx))->said += weir_msg_size(msg);
    return err;
}

static void note_end(struct wire *wire)
{
    if (!wire->ended_output && !wire->is_shut)
        wire->unheard = wire->said - wire->got;
    wire->ended_output = true;
}

static int note_shutdown(weir_ctx *ctx)
{
    note_end(weir_ctx_arg(ctx));
    return weir_ctx_shutdown(ctx);
}

static int note_close(weir_ctx *ctx)
{
    note_end(weir_ctx_arg(ctx));
    return weir_ctx_close(ctx);
}

static int refute_timeout(weir_ctx *ctx, const weir_error *error)
{
    struct wire *wire = weir_ctx_arg(ctx);
    ORDEAL_CHECK(wire->ordeal, !strstr(error->message, "nothing was read") || wire->ordeal->is_mute,
                 "rule 2: a peer with a heartbeat was taken for silent");
    return weir_ctx_fire_error(ctx, error);
}

static int keep_drain_for_errand(weir_ctx *ctx, weir_msg event)
{
    struct wire *wire = weir_ctx_arg(ctx);
    if (event.type != &weir_drain_event || !wire->ordeal->runs_errands)
        return weir_ctx_fire_event(ctx, event);
    errand_begin(wire);
    return 0;
}

static int arrive(weir_ctx *ctx)
{
    ((struct wire *)weir_ctx_arg(ctx))->witness = ctx;
    return 0;
}

static void leave(weir_ctx *ctx)
{
    struct wire *wire = weir_ctx_arg(ctx);
    wire->witness = NULL;
    wire->is_gone = true;
    wire->gone_ms = weir_sim_now_ms(wire->ordeal->trial.sim);
    wire->reason = weir_channel_close_reason(weir_ctx_channel(ctx));
}

int witness_set_up(weir_channel *channel, void *arg)
{
    static const weir_handler ear = WEIR_HANDLER(.name = "ear", .read = count_input);
    static const weir_handler witness =
        WEIR_HANDLER(.name = "witness", .added = arrive, .active = tick, .timer = tick,
                     .read = drop_heartbeat, .read_complete = dawdle, .write = count_output,
                     .shutdown = note_shutdown, .close = note_close, .error = refute_timeout,
                     .event = keep_drain_for_errand, .removed = leave);
    struct ordeal *ordeal = arg;
    weir_address peer;
    int err = weir_channel_peer_address(channel, &peer);
    struct wire *wire = ordeal_wire(ordeal, weir_address_port(&peer));
    if (!err && ordeal->beats)
        err = weir_pipeline_add(channel,
                                weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = ORDEAL_READ_TIMEOUT_MS)));
    return err ? err
               : weir_pipeline_add(channel, weir_stage_of(&ear, wire),
                                   weir_length_decoder(&WEIR_LENGTH_DECODER(.strip_bytes = 4)),
                                   weir_stage_of(&witness, wire));
}

int witness_set_up_datagrams(weir_channel *channel, void *arg)
{
    static const weir_handler witness =
        WEIR_HANDLER(.name = "witness", .added = arrive, .active = tick, .timer = tick,
                     .read_complete = dawdle, .error = refute_timeout, .removed = leave);
    struct ordeal *ordeal = arg;
    if (!ordeal->beats)
        return 0;
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = ORDEAL_READ_TIMEOUT_MS)),
                             weir_stage_of(&witness, ordeal_wire(ordeal, 0)));
}

int witness_set_up_quic(weir_channel *connection, struct trial *trial)
{
    static const weir_handler witness = WEIR_HANDLER(.name = "witness", .added = arrive, .removed = leave);
    if (!trial->front)
        return 0;
    weir_address peer;
    int err = weir_channel_peer_address(connection, &peer);
    struct wire *wire = ordeal_wire((struct ordeal *)trial, weir_address_port(&peer));
    return err ? err : weir_pipeline_add(connection, weir_stage_of(&witness, wire));
}
