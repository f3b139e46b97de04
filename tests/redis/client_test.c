/* client_test.c: the client against a real Redis, on a Unix socket, in both versions of its protocol. */
#include "support/counter.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/redis.h>
#include <weir/weir.h>

static char folder[] = "/tmp/weir-redis-XXXXXX", address[64];
static pid_t redis;
static weir_group *group;

static void start_redis(void)
{
    char *words[] = {"redis-server",
                     "--port",
                     "0",
                     "--unixsocket",
                     address + strlen("unix:"),
                     "--save",
                     "",
                     "--dir",
                     folder,
                     "--logfile",
                     "/dev/null",
                     "--requirepass",
                     "secret",
                     "--user",
                     "ann",
                     "on",
                     ">word",
                     "~*",
                     "&*",
                     "+@all",
                     NULL};
    assert_int_equal(posix_spawnp(&redis, words[0], NULL, NULL, words, environ), 0);
}

static void kill_redis(void)
{
    kill(redis, SIGKILL);
    waitpid(redis, NULL, 0);
}

/* What a client's own callbacks see. */
struct party {
    weir_redis_client *client;
    struct counter connections, refusals, pushes, ends;
    char heard[64];
};

static void note_try(weir_channel *channel, const weir_error *error, void *arg)
{
    struct party *party = arg;
    if (channel || error->code == -EACCES || error->code == WEIR_ECANCELED)
        counter_add(channel                  ? &party->connections
                    : error->code == -EACCES ? &party->refusals
                                             : &party->ends,
                    1);
}

static void describe(weir_redis_value value, char *text)
{
    char *end = strchr(text, '\0');
    if (value.kind == WEIR_REDIS_INTEGER)
        sprintf(end, ":%lld", (long long)value.integer);
    else
        sprintf(end, "%c%.*s", value.kind, value.count ? 0 : (int)(value.text.len < 12 ? value.text.len : 12),
                value.text.len ? (const char *)value.text.data : "");
    for (weir_redis_value item; weir_redis_take(&value, &item);)
        describe(item, text);
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct party *party = weir_ctx_arg(ctx);
    party->heard[0] = '\0';
    describe(*weir_msg_redis(msg), party->heard);
    counter_add(&party->pushes, 1);
    return 0;
}

static void join(struct party *party, weir_redis_client_options options)
{
    static const weir_handler listener = WEIR_HANDLER(.read = hear);
    *party = (struct party){0};
    options.client = &WEIR_CLIENT(.address = address, .group = group, .handler = &listener, .done = note_try,
                                  .arg = party);
    options.backoff = &WEIR_BACKOFF(.first_delay_ms = 2, .max_delay_ms = 20);
    assert_int_equal(weir_redis_client_new(&options, &party->client, NULL), 0);
}

static void leave(struct party *party)
{
    weir_redis_client_free(party->client);
    counter_wait(&party->ends, 1);
}

struct outcome {
    struct counter done;
    int code;
    char reply[100];
};

static void note_reply(const weir_redis_value *reply, const weir_error *error, void *arg)
{
    struct outcome *outcome = arg;
    outcome->code = error ? error->code : 0;
    if (reply)
        describe(*reply, outcome->reply);
    counter_add(&outcome->done, 1);
}

static int call(struct party *party, const char *line, uint64_t timeout_ms, struct outcome *outcome)
{
    weir_bytes words[8], rest = weir_bytes_of_text(line);
    size_t count = 0;
    for (; rest.len; weir_bytes_skip(&rest, 1))
        words[count++] = weir_bytes_take(&rest, weir_bytes_find_byte(&rest, 0, ' '));
    return weir_redis_call(party->client,
                           &WEIR_REDIS_COMMAND(.words = words, .count = count, .timeout_ms = timeout_ms,
                                               .done = outcome ? note_reply : NULL, .arg = outcome));
}

static void expect_outcome(struct outcome *outcome, int code, const char *reply)
{
    counter_wait(&outcome->done, 1);
    assert_int_equal(outcome->code, code);
    assert_string_equal(outcome->reply, reply);
}

static void expect(struct party *party, const char *line, const char *reply)
{
    struct outcome outcome = {0};
    assert_int_equal(call(party, line, 0, &outcome), 0);
    expect_outcome(&outcome, 0, reply);
}

static void commands_are_pipelined_in_order_on_the_chosen_database(void **unused)
{
    for (size_t version = 2; version <= 3; version++) {
        struct party party;
        join(&party,
             WEIR_REDIS_CLIENT(.user = "ann", .password = "word", .version = version, .database = version));
        for (int i = 0; i < 5000; i++)
            assert_int_equal(call(&party, "INCR n", 0, NULL), 0);
        expect(&party, "GET n", "$5000");
        expect(&party, "GET none", "_");
        expect(&party, "HSET h k v", ":1");
        expect(&party, "HGETALL h", version == 2 ? "*$k$v" : "%$k$v");
        expect(&party, "RPUSH l message a b", ":3");
        expect(&party, "LRANGE l 0 -1", "*$message$a$b");
        expect(&party, "INCR h", "-WRONGTYPE Op");
        expect(&party, "ACL WHOAMI", "$ann");
        assert_int_equal(call(&party, "Monitor", 0, NULL), WEIR_EINVAL);
        assert_int_equal(call(&party, "subscribe a b", 0, NULL), WEIR_EINVAL);
        assert_int_equal(call(&party, "select 1", 0, NULL), WEIR_EINVAL);
        assert_int_equal(call(&party, "HELLO 2", 0, NULL), WEIR_EINVAL);
        leave(&party);
    }
}

static void a_wrong_login_is_named_and_calls_wait_within_their_limits(void **unused)
{
    for (size_t i = 0; i < 4; i++) {
        struct party party;
        struct outcome hasty = {0}, patient = {0};
        join(&party,
             WEIR_REDIS_CLIENT(.password = i % 2 ? "wrong" : NULL, .version = 2 + i / 2, .max_calls = 1));
        counter_wait(&party.refusals, 1);
        assert_int_equal(call(&party, "PING", 5, &hasty), 0);
        expect_outcome(&hasty, -ENOTCONN, "");
        assert_int_equal(call(&party, "PING", 0, &patient), 0);
        assert_int_equal(call(&party, "PING", 0, NULL), WEIR_EAGAIN);
        leave(&party);
        expect_outcome(&patient, -ENOTCONN, "");
    }
}

static void a_late_reply_is_not_given_to_the_next_call(void **unused)
{
    struct party party, other;
    struct outcome blocked = {0}, next = {0};
    join(&party, WEIR_REDIS_CLIENT(.password = "secret"));
    join(&other, WEIR_REDIS_CLIENT(.password = "secret"));
    counter_wait(&party.connections, 1);
    call(&party, "BLPOP queue 0", 10, &blocked);
    call(&party, "ECHO next", 0, &next);
    expect_outcome(&blocked, WEIR_ETIMEDOUT, "");
    expect(&other, "RPUSH queue late", ":1");
    expect_outcome(&next, 0, "$next");
    leave(&party);
    leave(&other);
}

static void expect_unsent(struct party *party, const char *line)
{
    struct outcome outcome = {0};
    assert_int_equal(call(party, line, 0, &outcome), 0);
    expect_outcome(&outcome, -ENOTCONN, "");
}

static void a_transaction_never_goes_on_over_another_connection(void **unused)
{
    struct party party, other;
    join(&party, WEIR_REDIS_CLIENT(.user = "ann", .password = "word"));
    join(&other, WEIR_REDIS_CLIENT(.password = "secret"));

    expect(&party, "MULTI", "+OK");
    expect(&party, "DECR from", "+QUEUED");
    expect(&other, "CLIENT KILL USER ann", ":1");
    counter_wait(&party.connections, 2);
    expect_unsent(&party, "INCR to");
    expect_unsent(&party, "EXEC");

    expect(&party, "WATCH from", "+OK");
    expect(&other, "CLIENT KILL USER ann", ":1");
    counter_wait(&party.connections, 3);
    expect(&party, "MGET from to", "*__");
    expect(&party, "WATCH to", "+OK");
    expect_unsent(&party, "multi");
    expect_unsent(&party, "INCR to");

    expect(&party, "MULTI", "+OK");
    expect(&party, "INCR to", "+QUEUED");
    expect(&party, "EXEC", "*:1");

    expect(&party, "WATCH to", "+OK");
    expect(&party, "UNWATCH", "+OK");
    expect(&other, "CLIENT KILL USER ann", ":1");
    counter_wait(&party.connections, 4);
    expect(&party, "MULTI", "+OK");
    expect(&party, "DISCARD", "+OK");
    leave(&party);
    leave(&other);
}

static void a_transaction_is_not_sent_without_a_command_that_gave_up_waiting(void **unused)
{
    struct party party;
    struct outcome multi = {0}, hasty = {0}, exec = {0};
    kill_redis();
    join(&party, WEIR_REDIS_CLIENT(.password = "secret"));
    call(&party, "MULTI", 0, &multi);
    call(&party, "DECR from", 1, &hasty);
    call(&party, "INCR to", 0, NULL);
    call(&party, "EXEC", 0, &exec);
    expect_outcome(&hasty, -ENOTCONN, "");
    start_redis();
    expect_outcome(&multi, -ENOTCONN, "");
    expect_outcome(&exec, -ENOTCONN, "");
    expect(&party, "GET to", "_");
    leave(&party);
}

static void subscriptions_outlast_the_server(void **unused)
{
    for (size_t version = 2; version <= 3; version++) {
        struct party listener, speaker;
        struct outcome cut = {0};
        char confirmation[40];
        join(&listener, WEIR_REDIS_CLIENT(.password = "secret", .version = version));
        join(&speaker, WEIR_REDIS_CLIENT(.password = "secret"));
        call(&listener, "SUBSCRIBE a", 0, NULL);
        call(&listener, "SUBSCRIBE b", 0, NULL);
        call(&listener, "PSUBSCRIBE p*", 0, NULL);
        sprintf(confirmation, "%c$unsubscribe$b:2", version == 2 ? '*' : '>');
        expect(&listener, "UNSUBSCRIBE b", confirmation);
        expect(&speaker, "PUBLISH a one", ":1");
        counter_wait(&listener.pushes, 1);
        assert_string_equal(listener.heard, ">$message$a$one");

        struct outcome before = {0};
        call(&speaker, "PING", 0, &before);
        call(&speaker, "BLPOP never 0", 0, &cut);
        expect_outcome(&before, 0, "+PONG");
        expect(&listener, "PING", version == 2 ? "*$pong$" : "+PONG");
        kill_redis();
        counter_wait(&cut.done, 1);
        assert_true(cut.code && cut.code != -ENOTCONN);
        start_redis();
        counter_wait(&listener.connections, 2);
        expect(&listener, "PING", version == 2 ? "*$pong$" : "+PONG");
        expect(&speaker, "PUBLISH b gone", ":0");
        expect(&speaker, "PUBLISH pq two", ":1");
        counter_wait(&listener.pushes, 2);
        assert_string_equal(listener.heard, ">$pmessage$p*$pq$two");
        leave(&listener);
        leave(&speaker);
    }
}

static int start(void **unused)
{
    if (!mkdtemp(folder))
        return -1;
    snprintf(address, sizeof address, "unix:%s/socket", folder);
    start_redis();
    return weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL);
}

static int stop(void **unused)
{
    weir_group_free(group);
    kill_redis();
    unlink(address + strlen("unix:"));
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_are_pipelined_in_order_on_the_chosen_database),
        cmocka_unit_test(a_wrong_login_is_named_and_calls_wait_within_their_limits),
        cmocka_unit_test(a_late_reply_is_not_given_to_the_next_call),
        cmocka_unit_test(a_transaction_never_goes_on_over_another_connection),
        cmocka_unit_test(a_transaction_is_not_sent_without_a_command_that_gave_up_waiting),
        cmocka_unit_test(subscriptions_outlast_the_server),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
