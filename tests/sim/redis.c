/* redis.c: the scenario of Redis's two codecs. The server answers each command with its last word. */
#include "sim/trial.h"

#include <weir/redis.h>

static int pass_last_word(weir_ctx *ctx, weir_msg msg)
{
    weir_redis_value words = *weir_msg_redis(msg), word;
    while (weir_redis_take(&words, &word))
        continue;
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_redis_type, &word));
}

static int serve(weir_channel *channel, void *trial)
{
    static const weir_handler picker = WEIR_HANDLER(.name = "picker", .read = pass_last_word);
    int err = weir_pipeline_add(channel, stream_meddler(trial), weir_redis_server_codec(NULL), meddler(trial),
                                weir_stage_of(&picker, NULL));
    return err ? err : trial_add_echo(channel, trial);
}

static int talk(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(channel, stream_meddler(exchange->trial), weir_redis_client_codec(NULL),
                                meddler(exchange->trial));
    return err ? err : trial_add_talker(channel, exchange);
}

static int send_command(weir_ctx *ctx, weir_bytes piece)
{
    const weir_redis_value words[] = {{WEIR_REDIS_STRING, weir_bytes_of_text("ECHO")},
                                      {WEIR_REDIS_STRING, piece}};
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_ARRAY, .count = 2, .items = words});
}

static const weir_bytes *payload(weir_msg msg)
{
    const weir_redis_value *reply = weir_msg_redis(msg);
    return reply && reply->kind == WEIR_REDIS_STRING ? &reply->text : NULL;
}

const struct scenario redis_scenario = {.name = "Redis",
                                        .server_setup = serve,
                                        .client_setup = talk,
                                        .send = send_command,
                                        .payload = payload,
                                        .keeps_boundaries = true};
