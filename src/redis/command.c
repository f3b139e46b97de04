/* command.c: a command's way: to the client's loop, through the wait for a connection, and to the calls
 * stage. */
#include "redis/client.h"
#include "support/util.h"

#include <weir/base/recycler.h>
#include <weir/loop/timer.h>

struct command {
    weir_redis_client *client;
    weir_redis_replied *done;
    void *arg;
    weir_buf request; /* until it is sent */
    enum change change;
    enum step step;
    uint64_t transaction; /* or 0 */
    uint64_t timeout_ms;
    /* While it waits for a connection */
    struct command *next, *previous;
    weir_timer *timer;
    uint64_t since_ms;
};

#define STRANDED "its transaction has been broken off"

static weir_recycler spare_commands = WEIR_RECYCLER(sizeof(struct command), 0);

static void free_command(struct command *command)
{
    weir_buf_release(&command->request);
    weir_recycler_put(&spare_commands, command);
}

static void finish(struct command *command, const weir_redis_value *reply, const weir_error *error)
{
    weir_redis_client *client = command->client;
    atomic_fetch_sub(&client->commands, 1);
    if (command->done)
        command->done(reply, error, command->arg);
    free_command(command);
    client_release(client);
}

/* The rest of its transaction must not go without it, and only a new connection is sure to be outside one. */
static void lose_transaction(const struct command *command)
{
    weir_redis_client *client = command->client;
    if (command->transaction <= client->transactions.last_lost)
        return;
    transactions_lose(&client->transactions, command->transaction);
    if (client->channel)
        weir_channel_abort(client->channel, -ECONNABORTED);
}

static void fail_unsent(struct command *command, const char *why)
{
    weir_error error;
    lose_transaction(command);
    weir_error_set(&error, -ENOTCONN, "a Redis command was not sent (%s)", why);
    finish(command, NULL, &error);
}

static void take_reply(weir_msg answer, const weir_error *error, void *arg)
{
    struct command *command = arg;
    const weir_redis_value *reply = weir_msg_redis(answer);
    weir_error failure;
    if (reply && command->change && reply->count > 1) {
        weir_redis_value rest = *reply, name;
        weir_redis_take(&rest, &name);
        weir_redis_take(&rest, &name);
        connection_note_confirmation(command->client, reply);
        if (subscriptions_change(&command->client->subscriptions, command->change, name.text)) {
            weir_error_set(&failure, WEIR_ENOMEM, "remember a Redis subscription");
            error = &failure;
        }
    }
    /* Nobody can tell any more whether this connection is subscribed, but the next one will be as it should.
     */
    if (error && command->change && command->client->channel)
        weir_channel_abort(command->client->channel, error->code);
    finish(command, error ? NULL : reply, error);
}

static bool is_connected(const weir_redis_client *client)
{
    return client->channel && weir_channel_is_open(client->channel);
}

/* A WATCH may always go, or a caller that tries it again would never come to the end of its transaction. */
static bool is_stranded(const struct command *command)
{
    return command->transaction && command->step != STEP_WATCH &&
           command->transaction <= command->client->transactions.last_lost;
}

static int send_command(struct command *command)
{
    int err = weir_call(command->client->channel, weir_msg_of_bytes(&command->request.bytes),
                        &WEIR_CALL(.done = take_reply, .arg = command, .timeout_ms = command->timeout_ms));
    if (err)
        return err;
    weir_buf_release(&command->request);
    if (command->transaction)
        command->client->transactions.last_sent = command->transaction;
    return 0;
}

static void stop_waiting(struct command *command)
{
    weir_redis_client *client = command->client;
    *(command->previous ? &command->previous->next : &client->first_waiting) = command->next;
    *(command->next ? &command->next->previous : &client->last_waiting) = command->previous;
    weir_timer_free(command->timer);
}

static void give_up_waiting(void *arg, int status)
{
    struct command *command = arg;
    const weir_error *cause = &command->client->last_failure;
    stop_waiting(command);
    fail_unsent(command, cause->code ? cause->message : weir_strerror(status ? status : WEIR_ETIMEDOUT));
}

static int wait_for_connection(struct command *command)
{
    weir_redis_client *client = command->client;
    int err = weir_timer_new(client->loop, give_up_waiting, command, &command->timer);
    if (err)
        return err;
    if (command->timeout_ms != WEIR_UNLIMITED)
        weir_timer_start(command->timer, command->timeout_ms, 0);
    command->since_ms = weir_loop_now_ms(client->loop);
    command->previous = client->last_waiting;
    *(client->last_waiting ? &client->last_waiting->next : &client->first_waiting) = command;
    client->last_waiting = command;
    return 0;
}

void commands_settle_waiting(weir_redis_client *client)
{
    while (client->first_waiting && (client->has_ended || is_connected(client))) {
        struct command *command = client->first_waiting;
        stop_waiting(command);
        if (command->timeout_ms != WEIR_UNLIMITED)
            command->timeout_ms -=
                MIN(weir_loop_now_ms(client->loop) - command->since_ms, command->timeout_ms - 1);
        int err = client->has_ended || is_stranded(command) ? WEIR_ECANCELED : send_command(command);
        if (err)
            fail_unsent(command, is_stranded(command) ? STRANDED : weir_strerror(err));
    }
}

static void fail_stranded(void *command, int status)
{
    fail_unsent(command, STRANDED);
}

static int begin(struct command *command)
{
    weir_redis_client *client = command->client;
    if (client->has_ended)
        return WEIR_ECLOSED;
    if (command->step || client->transactions.phase)
        command->transaction = transactions_place(&client->transactions, command->step);
    if (is_stranded(command)) /* `done` may not run inside the call. */
        return weir_loop_post(client->loop, fail_stranded, command);
    int err = is_connected(client) && !client->first_waiting ? send_command(command) : WEIR_ECLOSED;
    if (err == WEIR_ECLOSED)
        err = wait_for_connection(command);
    if (err)
        lose_transaction(command);
    return err;
}

static void begin_posted(void *command, int status)
{
    int err = status ? status : begin(command);
    if (err)
        fail_unsent(command, weir_strerror(err));
}

/* Replies are matched by their order, which any other number of them would put out for good. */
static bool gets_one_reply(const weir_bytes *words, size_t count)
{
    static const char *const others[] = {"monitor", "reset", "ssubscribe", "sunsubscribe", "sync", "psync"};
    for (size_t i = 0; i < COUNT_OF(others) && words[0].len > 3; i++)
        if (word_is(words, others[i]))
            return false;
    return !(count > 1 && word_is(words, "client") && word_is(words + 1, "reply"));
}

/* The next connection would silently be back at the options' database and version. */
static bool undoes_login(const weir_bytes *words, size_t count)
{
    return count > 1 && (word_is(words, "select") || word_is(words, "hello"));
}

int weir_redis_call(weir_redis_client *client, const weir_redis_command *given)
{
    weir_redis_command options;
    if (weir_options_copy(&options, sizeof options, given) || !options.count ||
        !gets_one_reply(options.words, options.count) || undoes_login(options.words, options.count))
        return WEIR_EINVAL;
    enum change change = change_of(options.words);
    if (change && options.count != 2)
        return WEIR_EINVAL;
    struct command *command = weir_recycler_get(&spare_commands);
    if (!command)
        return WEIR_ENOMEM;
    *command = (struct command){client,
                                options.done,
                                options.arg,
                                .change = change,
                                .step = step_of(options.words),
                                .timeout_ms = options.timeout_ms ? options.timeout_ms : client->timeout_ms};
    atomic_fetch_add(&client->references, 1);
    int err = atomic_fetch_add(&client->commands, 1) >= client->max_calls
                  ? WEIR_EAGAIN
                  : encode_command(&command->request, options.words, options.count);
    if (!err)
        err = weir_loop_is_current(client->loop) ? begin(command)
                                                 : weir_loop_post(client->loop, begin_posted, command);
    if (err) {
        command->done = NULL;
        finish(command, NULL, NULL);
    }
    return err;
}
