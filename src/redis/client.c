/* client.c: a client's life, which is that of its weir_reconnect. */
#include "redis/client.h"

#include <stdio.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

enum { DEFAULT_MAX_CALLS = 65536, DEFAULT_TIMEOUT_MS = 30000 };

void client_release(weir_redis_client *client)
{
    if (atomic_fetch_sub(&client->references, 1) > 1)
        return;
    weir_attempt_release(client->attempt);
    subscriptions_clear(&client->subscriptions);
    if (client->login.bytes.len) /* It holds the password. */
        explicit_bzero((void *)(uintptr_t)client->login.bytes.data, client->login.bytes.len);
    weir_buf_release(&client->login);
    weir_free(client);
}

static void report(weir_channel *channel, const weir_error *error, void *arg)
{
    weir_redis_client *client = arg;
    client->has_ended = error && error->code == WEIR_ECANCELED;
    client->last_failure = error ? *error : (weir_error){0};
    commands_settle_waiting(client);
    if (client->done)
        client->done(channel, error, client->arg);
    else if (error && !client->has_ended)
        weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
    if (client->has_ended)
        client_release(client);
}

static int add_to_login(weir_redis_client *client, const char *const *texts, size_t count)
{
    weir_bytes words[5];
    for (size_t i = 0; i < count; i++)
        words[i] = weir_bytes_of_text(texts[i]);
    client->login_count++;
    return encode_command(&client->login, words, count);
}

/* There is always a command, so that a server which wants a password says so before the first call. */
static int write_login(weir_redis_client *client, const weir_redis_client_options *options)
{
    const char *user = options->user, *password = options->password;
    char database[24];
    snprintf(database, sizeof database, "%zu", options->database);
    int err;
    if (client->version == 3)
        err = add_to_login(client, (const char *[]){"HELLO", "3", "AUTH", user ? user : "default", password},
                           user || password ? 5 : 2);
    else if (user)
        err = add_to_login(client, (const char *[]){"AUTH", user, password}, 3);
    else
        err = add_to_login(client, (const char *[]){password ? "AUTH" : "PING", password}, password ? 2 : 1);
    return err || !options->database ? err : add_to_login(client, (const char *[]){"SELECT", database}, 2);
}

static int start(weir_redis_client *client, const weir_redis_client_options *options, weir_error *error)
{
    weir_client_options transport;
    weir_channel_options channel;
    if (weir_options_copy(&transport, sizeof transport, options->client) ||
        weir_options_copy(&channel, sizeof channel, transport.channel) ||
        weir_options_copy(&client->codec, sizeof client->codec, options->codec))
        return weir_error_set(error, WEIR_EINVAL, "a Redis client's options must be made by their macros");
    client->version = options->version ? options->version : 3;
    if (client->version != 2 && client->version != 3)
        return weir_error_set(error, WEIR_EINVAL, "a Redis client's version must be 2 or 3");
    if (write_login(client, options))
        return weir_error_set(error, WEIR_ENOMEM, "make a Redis client");
    client->codec.struct_size = sizeof client->codec;
    client->max_calls = options->max_calls ? options->max_calls : DEFAULT_MAX_CALLS;
    client->timeout_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_TIMEOUT_MS;
    client->loop = transport.loop    ? transport.loop
                   : transport.group ? weir_group_next(transport.group)
                                     : weir_loop_current();
    client->handler = transport.handler;
    client->setup = transport.setup;
    client->done = transport.done;
    client->arg = transport.arg;

    /* The requests that a draining server still answers need their database. */
    channel.struct_size = sizeof channel;
    channel.outlasts_drain = true;
    transport.struct_size = sizeof transport;
    transport.channel = &channel;
    transport.loop = client->loop;
    transport.handler = NULL;
    transport.setup = connection_setup;
    transport.done = report;
    transport.arg = client;
    return weir_reconnect(&transport, options->backoff, &client->attempt, error);
}

int weir_redis_client_new(const weir_redis_client_options *given, weir_redis_client **made, weir_error *error)
{
    weir_redis_client_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL,
                              "a Redis client's options must be made by WEIR_REDIS_CLIENT");
    weir_redis_client *client = weir_calloc(1, sizeof *client);
    if (!client)
        return weir_error_set(error, WEIR_ENOMEM, "make a Redis client");
    atomic_init(&client->references, 2);
    int err = start(client, &options, error);
    if (err) {
        atomic_store(&client->references, 1);
        client_release(client);
        return err;
    }
    *made = client;
    return 0;
}

void weir_redis_client_free(weir_redis_client *client)
{
    if (!client)
        return;
    weir_attempt_cancel(client->attempt);
    client_release(client);
}
