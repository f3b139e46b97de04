/* valve.c: the host between an ordeal's client and its front. */
#include "sim/ordeal.h"

#include <stdio.h>
#include <stdlib.h>

#define UNPACED WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)

/* Lasts while the valve connects to the front. */
struct joint {
    struct ordeal *ordeal;
    weir_channel *client; /* retained */
    struct wire *wire;
};

static const weir_handler downstream;

/* Toward the front */

static int note_wire(weir_ctx *ctx)
{
    struct joint *joint = weir_ctx_arg(ctx);
    weir_address local;
    int err = weir_channel_local_address(weir_ctx_channel(ctx), &local);
    joint->wire = ordeal_wire(joint->ordeal, weir_address_port(&local));
    joint->wire->upstream = ctx;
    joint->wire->client = weir_channel_retain(joint->client);
    *(struct wire **)weir_ctx_state(ctx) = joint->wire;
    return err;
}

static struct wire *wire_of(weir_ctx *ctx)
{
    return *(struct wire **)weir_ctx_state(ctx);
}

static int pass_back(weir_ctx *ctx, weir_msg msg)
{
    struct wire *wire = wire_of(ctx);
    wire->got += weir_msg_size(msg);
    wire->last_got_ms = weir_sim_now_ms(wire->ordeal->trial.sim);
    if (!wire->ordeal->discards)
        weir_channel_write(wire->client, msg);
    return 0;
}

static int pause_once_sated(weir_ctx *ctx)
{
    const struct wire *wire = wire_of(ctx);
    if (wire->ordeal->is_slow && wire->got >= wire->got_at_beat + VALVE_SIP_BYTES)
        weir_ctx_pause(ctx);
    return 0;
}

static int pass_end_back(weir_ctx *ctx)
{
    wire_of(ctx)->got_end = true;
    weir_channel_shutdown(wire_of(ctx)->client);
    return 0;
}

static void drop_client(weir_ctx *ctx)
{
    struct wire *wire = wire_of(ctx);
    wire->upstream = NULL;
    if (wire->got_end)
        weir_channel_close(wire->client);
    else
        weir_channel_abort(wire->client, 0);
    weir_channel_release(wire->client);
}

static int set_up_upstream(weir_channel *channel, void *joint)
{
    static const weir_handler upstream =
        WEIR_HANDLER(.name = "upstream", .state_size = sizeof(struct wire *), .added = note_wire,
                     .read = pass_back, .read_complete = pause_once_sated, .input_end = pass_end_back,
                     .removed = drop_client);
    return weir_pipeline_add(channel, weir_length_prepender(NULL), weir_stage_of(&upstream, joint));
}

static void joined(weir_channel *upstream, const weir_error *error, void *arg)
{
    struct joint *joint = arg;
    weir_channel *client = joint->client;
    weir_ctx *ctx = weir_pipeline_find_handler(client, &downstream);
    if (error)
        weir_channel_abort(client, error->code);
    else if (!ctx)
        weir_channel_shutdown(upstream);
    if (!error && ctx) {
        *(struct wire **)weir_ctx_state(ctx) = joint->wire;
        weir_ctx_resume(ctx);
    }
    weir_channel_release(client);
    free(joint);
}

/* Toward the client */

static int dial_front(weir_ctx *ctx)
{
    struct ordeal *ordeal = weir_ctx_arg(ctx);
    struct joint *joint = malloc(sizeof *joint);
    *joint = (struct joint){ordeal, weir_channel_retain(weir_ctx_channel(ctx))};
    weir_ctx_pause(ctx);
    size_t window = ordeal->is_slow ? VALVE_WINDOW_BYTES : 0;
    int err = weir_connect(&WEIR_CLIENT(.address = ordeal->front_address, .setup = set_up_upstream,
                                        .done = joined, .arg = joint, .channel = &UNPACED,
                                        .socket = &WEIR_SOCKET(.receive_buffer_bytes = window)),
                           NULL, NULL);
    if (err)
        joined(NULL, &(weir_error){.code = err}, joint);
    return 0;
}

static bool may_send(const struct wire *wire)
{
    return wire && wire->upstream && !wire->ordeal->is_mute;
}

static int pass_on(weir_ctx *ctx, weir_msg msg)
{
    struct wire *wire = wire_of(ctx);
    if (!may_send(wire))
        return 0;
    weir_ctx_write(wire->upstream, msg);
    wire->passed_since_beat += weir_msg_size(msg);
    if (wire->ordeal->is_slow_to_client && wire->passed_since_beat >= VALVE_SIP_BYTES)
        weir_ctx_pause(ctx);
    return 0;
}

static int pass_end_on(weir_ctx *ctx)
{
    struct wire *wire = wire_of(ctx);
    if (!may_send(wire) || wire->is_shut || (wire->ordeal->clings && wire->ended_output))
        return 0;
    wire->is_shut = true;
    weir_ctx_shutdown(wire->upstream);
    return 0;
}

static void lose_client(weir_ctx *ctx)
{
    pass_end_on(ctx);
}

static const weir_handler downstream =
    WEIR_HANDLER(.name = "downstream", .state_size = sizeof(struct wire *), .active = dial_front,
                 .read = pass_on, .input_end = pass_end_on, .inactive = lose_client);

/* The host */

/* All wires beat together, so that the front often finds several ready in one turn. */
static void beat(void *arg, int status)
{
    struct ordeal *ordeal = arg;
    if (!status && ordeal->pulse)
        weir_channel_write_text(ordeal->pulse, "!");
    for (struct wire *wire = ordeal->wires; !status && wire < ordeal->wires + ordeal->wire_count; wire++) {
        if (!wire->upstream)
            continue;
        wire->acknowledged = weir_channel_delivered_bytes(weir_ctx_channel(wire->upstream));
        wire->got_at_beat = wire->got;
        wire->passed_since_beat = 0;
        weir_ctx *client = weir_pipeline_find_handler(wire->client, &downstream);
        if (client && wire_of(client))
            weir_ctx_resume(client);
        (ordeal->is_deaf ? weir_ctx_pause : weir_ctx_resume)(wire->upstream);
        if (ordeal->beats && may_send(wire) && !wire->is_shut)
            weir_ctx_write_data(wire->upstream, "", 0);
    }
}

static int boot(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler silent = WEIR_HANDLER(.name = "silent");
    struct ordeal *ordeal = arg;
    size_t window = ordeal->is_slow_to_client ? VALVE_WINDOW_BYTES : 0;
    int err = weir_server_start(&WEIR_SERVER(.address = ":80", .workers = group, .handler = &downstream,
                                             .arg = ordeal, .channel = &UNPACED,
                                             .socket = &WEIR_SOCKET(.receive_buffer_bytes = window)),
                                &ordeal->valve, error);
    if (!err)
        err = weir_server_start(&WEIR_SERVER(.address = ":7", .workers = group, .handler = &silent),
                                &ordeal->database, error);
    if (!err && ordeal->beats && ordeal->trial.scenario->is_one_datagram)
        err = weir_udp_open(weir_loop_current(),
                            &WEIR_UDP(.peer = ordeal->trial.front_address, .handler = &silent),
                            &ordeal->pulse, error);
    if (!err && !(err = weir_timer_new(weir_loop_current(), beat, ordeal, &ordeal->beat)))
        weir_timer_start(ordeal->beat, ORDEAL_BEAT_MS, ORDEAL_BEAT_MS);
    return err;
}

static void halt(void *arg)
{
    struct ordeal *ordeal = arg;
    weir_server_free(ordeal->valve);
    weir_server_free(ordeal->database);
    weir_timer_free(ordeal->beat);
    weir_channel_release(ordeal->pulse);
}

void valve_add(struct ordeal *ordeal)
{
    struct trial *trial = &ordeal->trial;
    weir_sim_add_host(trial->sim, &WEIR_SIM_HOST(.name = "valve", .boot = boot, .halt = halt, .arg = ordeal));
    if (trial->scenario->boot_server)
        return;
    snprintf(ordeal->front_address, sizeof ordeal->front_address, "%s", trial->front_address);
    snprintf(trial->front_address, sizeof trial->front_address, "valve:80");
}
