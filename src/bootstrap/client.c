/* client.c: weir_connect, which is one dial, asked for from any thread. */
#include "bootstrap/attempt.h"
#include "bootstrap/dial.h"
#include "support/util.h"

#include <weir/base/memory.h>

struct client {
    weir_attempt attempt;
    struct target target;
    struct dial dial;
};

static void finish(struct client *client, weir_channel *channel, const weir_error *error)
{
    target_report(&client->target, channel, error);
    target_destroy(&client->target);
    attempt_finish(&client->attempt);
}

static void connected(struct dial *dial, weir_channel *channel)
{
    finish(CONTAINER_OF(dial, struct client, dial), channel, NULL);
}

static void failed(struct dial *dial, const weir_error *error)
{
    finish(CONTAINER_OF(dial, struct client, dial), NULL, error);
}

static void start(weir_attempt *attempt, int status)
{
    struct client *client = CONTAINER_OF(attempt, struct client, attempt);
    weir_error error;
    if (status ? target_error(&client->target, status, &error) : dial_start(&client->dial, &error))
        finish(client, NULL, &error);
}

static void cancel(weir_attempt *attempt)
{
    dial_cancel(&CONTAINER_OF(attempt, struct client, attempt)->dial);
}

int weir_connect(const weir_client_options *options, weir_attempt **attempt, weir_error *error)
{
    static const struct attempt_ops ops = {.start = start, .cancel = cancel};
    static const struct dial_events events = {.connected = connected, .failed = failed};
    struct client *client = weir_calloc(1, sizeof *client);
    if (!client)
        return weir_error_set(error, WEIR_ENOMEM, "connect");
    int err = target_init(&client->target, options, error);
    if (err)
        goto fail;
    client->dial.events = &events;
    client->dial.target = &client->target;
    client->dial.cancelled = &client->attempt.cancelled;
    err = attempt_submit(&client->attempt, &ops, client->target.loop, attempt);
    if (!err)
        return 0;
    target_error(&client->target, err, error);
    target_destroy(&client->target);
fail:
    weir_free(client);
    return err;
}
