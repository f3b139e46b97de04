/* udp.c: the scenario of one datagram, which is sent again until its echo comes. */
#include "sim/ordeal.h"

#include <stdio.h>

enum { MOST_BYTES = 1200 };

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static int set_up_server(weir_channel *channel, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .read = echo);
    struct trial *trial = arg;
    int err = trial->front ? witness_set_up_datagrams(channel, trial) : 0;
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&handler, NULL));
}

static int serve(weir_group *group, struct trial *trial, weir_error *error)
{
    weir_address bound;
    int err = weir_udp_open(weir_group_loop(group, 0),
                            &WEIR_UDP(.address = trial->sim ? ":80" : "127.0.0.1:0", .setup = set_up_server,
                                      .arg = trial, .bound = &bound),
                            NULL, error);
    if (!err)
        snprintf(trial->front_address, sizeof trial->front_address, "%s:%u",
                 trial->sim ? "10.0.0.1" : "127.0.0.1", weir_address_port(&bound));
    return err;
}

static int ask(weir_ctx *ctx)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    weir_bytes question = exchange_bytes(exchange, 0, exchange->length);
    weir_ctx_start_timer(ctx, exchange->trial->sim ? 500 : 5);
    return weir_ctx_write(ctx, weir_msg_of_bytes(&question));
}

/* The talker gets the first answer alone. */
static int pass_first(weir_ctx *ctx, weir_msg msg)
{
    bool *answered = weir_ctx_state(ctx), is_first = !*answered;
    *answered = true;
    return is_first ? weir_ctx_fire_read(ctx, weir_msg_of_bytes(&weir_msg_datagram(msg)->bytes)) : 0;
}

static int set_up(weir_channel *channel, void *arg)
{
    static const weir_handler asker = WEIR_HANDLER(.name = "asker", .state_size = sizeof(bool), .active = ask,
                                                   .timer = ask, .read = pass_first);
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(channel, meddler(exchange->trial), weir_stage_of(&asker, exchange));
    return err ? err : trial_add_talker(channel, exchange);
}

static int begin(struct exchange *exchange)
{
    exchange->sent = exchange->length = 1 + exchange->length % MOST_BYTES;
    return weir_udp_open(exchange->trial->client_loop,
                         &WEIR_UDP(.peer = exchange->trial->front_address, .setup = set_up, .arg = exchange),
                         NULL, NULL);
}

const struct scenario udp_scenario = {
    .name = "UDP", .boot_server = serve, .begin = begin, .is_one_datagram = true};
