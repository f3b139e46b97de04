/* connection.c: one connection of a client: its login, its subscriptions, and which values are replies. */
#include "redis/client.h"

#include <weir/channel/pipeline.h>

static int log_in(weir_ctx *ctx)
{
    const weir_redis_client *client = weir_ctx_arg(ctx);
    *(size_t *)weir_ctx_state(ctx) = client->login_count;
    int err = weir_ctx_write_data(ctx, client->login.bytes.data, client->login.bytes.len);
    return err ? err : WEIR_PENDING;
}

static bool is_about_credentials(const weir_bytes *text)
{
    return weir_bytes_starts_with(text, "NOAUTH", 6) || weir_bytes_starts_with(text, "WRONGPASS", 9) ||
           weir_bytes_starts_with(text, "NOPERM", 6);
}

static int read_login_reply(weir_ctx *ctx, weir_msg msg)
{
    const weir_redis_value *reply = weir_msg_redis(msg);
    /* A server that lacks HELLO quotes its arguments, and the password is among them. */
    if (reply->kind == WEIR_REDIS_ERROR && weir_bytes_starts_with(&reply->text, "ERR unknown command", 19))
        return weir_ctx_fail(ctx, WEIR_ENOTSUP,
                             "the server lacks a command of the login, and may need version 2");
    if (reply->kind == WEIR_REDIS_ERROR)
        return weir_ctx_fail(ctx, is_about_credentials(&reply->text) ? -EACCES : -ECONNREFUSED,
                             "Redis answers \"%.*s\"", (int)reply->text.len, (const char *)reply->text.data);
    if (--*(size_t *)weir_ctx_state(ctx))
        return 0;
    weir_ctx_fire_active(ctx);
    return weir_pipeline_remove(ctx);
}

static weir_bytes first_word(weir_redis_value value)
{
    weir_redis_value first;
    return weir_redis_take(&value, &first) && !first.count ? first.text : weir_bytes_of(NULL, 0);
}

/* RESP3 pushes the confirmation of a subscription, which serves as its reply. RESP2 has no pushes, but a
 * subscriber may send no command whose reply could look like a message. */
static bool is_reply(weir_msg msg, uint64_t *id, void *arg)
{
    const weir_redis_client *client = arg;
    const weir_redis_value *value = weir_msg_redis(msg);
    if (value->kind != WEIR_REDIS_PUSH && !(client->version == 2 && client->is_subscriber))
        return true;
    const weir_bytes word = first_word(*value);
    return value->kind == WEIR_REDIS_PUSH ? change_of(&word) != NO_CHANGE
                                          : !word_is(&word, "message") && !word_is(&word, "pmessage");
}

void connection_note_confirmation(weir_redis_client *client, const weir_redis_value *reply)
{
    weir_redis_value rest = *reply, item;
    while (weir_redis_take(&rest, &item))
        if (item.kind == WEIR_REDIS_INTEGER)
            client->is_subscriber = item.integer > 0;
}

static int pass_on_push(weir_ctx *ctx, weir_msg msg)
{
    weir_redis_value push = *weir_msg_redis(msg);
    push.kind = WEIR_REDIS_PUSH;
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_redis_type, &push));
}

/* A subscription that silently ended would be worse than a connection that fails. */
static void check_own_reply(weir_msg answer, const weir_error *error, void *ctx)
{
    const weir_redis_value *reply = weir_msg_redis(answer);
    if (reply && reply->kind == WEIR_REDIS_ERROR)
        weir_ctx_report(ctx, -EREMOTEIO, "Redis answers \"%.*s\"", (int)reply->text.len,
                        (const char *)reply->text.data);
    else if (reply)
        connection_note_confirmation(weir_ctx_arg(ctx), reply);
}

static int call(weir_ctx *ctx, const weir_bytes *words, size_t count)
{
    weir_buf request = weir_buf_in(weir_ctx_pool(ctx));
    int err = encode_command(&request, words, count);
    if (!err)
        err = weir_call(weir_ctx_channel(ctx), weir_msg_of_bytes(&request.bytes),
                        &WEIR_CALL(.done = check_own_reply, .arg = ctx));
    weir_buf_release(&request);
    return err;
}

static int subscribe_again(weir_ctx *ctx)
{
    weir_redis_client *client = weir_ctx_arg(ctx);
    int err = 0;
    client->is_subscriber = false;
    for (const struct subscription *each = client->subscriptions.first; each && !err; each = each->next)
        err = call(ctx, (weir_bytes[]){weir_bytes_of_text(change_verb(each->made_by)), each->name}, 2);
    if (!err)
        client->channel = weir_ctx_channel(ctx);
    weir_ctx_start_timer(ctx, client->timeout_ms);
    return err;
}

/* A subscriber may have nothing to ask, and so would never learn that its server has died. */
static int ping(weir_ctx *ctx)
{
    const weir_redis_client *client = weir_ctx_arg(ctx);
    const weir_bytes word = weir_bytes_of_text("PING");
    weir_ctx_start_timer(ctx, client->timeout_ms);
    return client->subscriptions.first && weir_channel_is_open(weir_ctx_channel(ctx)) ? call(ctx, &word, 1)
                                                                                      : 0;
}

static void forget_channel(weir_ctx *ctx)
{
    weir_redis_client *client = weir_ctx_arg(ctx);
    client->channel = NULL;
    transactions_lose(&client->transactions, client->transactions.last_sent);
}

int connection_setup(weir_channel *channel, void *arg)
{
    static const weir_handler login =
        WEIR_HANDLER(.name = "redis-login", .state_size = sizeof(size_t), .active = log_in,
                     .read = read_login_reply, .input_end = weir_ctx_close);
    static const weir_handler keeper =
        WEIR_HANDLER(.name = "redis-client", .active = subscribe_again, .timer = ping,
                     .inactive = forget_channel, .read = pass_on_push);
    weir_redis_client *client = arg;
    int err = client->setup ? client->setup(channel, client->arg) : 0;
    if (!err)
        err = weir_pipeline_add(
            channel, weir_redis_client_codec(&client->codec), weir_stage_of(&login, client),
            weir_calls(&WEIR_CALLS(.is_answer = is_reply, .arg = client, .max_calls = WEIR_UNLIMITED,
                                   .timeout_ms = client->timeout_ms)),
            weir_stage_of(&keeper, client));
    return err || !client->handler ? err
                                   : weir_pipeline_add(channel, weir_stage_of(client->handler, client->arg));
}
