/* login_test.c: a server that ends its output in place of answering a client's login. */
#include "support/counter.h"
#include "support/peer.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>
#include <weir/mqtt.h>
#include <weir/redis.h>
#include <weir/weir.h>

struct trial {
    int listener;
    char address[32];
    weir_client_options client;
    struct counter failures, ends;
};

static int count_end(weir_ctx *ctx)
{
    counter_add(&((struct trial *)weir_ctx_arg(ctx))->ends, 1);
    return weir_ctx_fire_input_end(ctx);
}

static void count_failure(weir_channel *channel, const weir_error *error, void *trial)
{
    counter_add(&((struct trial *)trial)->failures, error != NULL);
}

static void prepare(struct trial *trial)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "user", .input_end = count_end);
    int port;
    trial->listener = peer_listen(&port);
    snprintf(trial->address, sizeof trial->address, "127.0.0.1:%d", port);
    trial->client =
        WEIR_CLIENT(.address = trial->address, .handler = &handler, .done = count_failure, .arg = trial);
    assert_int_equal(weir_group_new(NULL, &trial->client.group, NULL), 0);
}

/* The handler never became active, so it must not hear of the end. */
static void expect_a_failure_and_no_end(struct trial *trial)
{
    int server = peer_accept(trial->listener);
    shutdown(server, SHUT_WR);
    counter_wait(&trial->failures, 1);
    assert_int_equal(counter_get(&trial->ends), 0);
    close(server);
    close(trial->listener);
}

static void an_mqtt_broker_ends_before_its_connack(void **unused)
{
    static struct trial trial;
    weir_mqtt_session *session;
    prepare(&trial);
    assert_int_equal(weir_mqtt_session_new(NULL, &session, NULL), 0);
    assert_int_equal(
        weir_mqtt_connect(&WEIR_MQTT_CLIENT(.client = &trial.client, .session = session), NULL, NULL), 0);
    expect_a_failure_and_no_end(&trial);
    weir_group_free(trial.client.group);
    weir_mqtt_session_release(session);
}

static void a_redis_server_ends_before_its_hello(void **unused)
{
    static struct trial trial;
    weir_redis_client *client;
    prepare(&trial);
    assert_int_equal(weir_redis_client_new(&WEIR_REDIS_CLIENT(.client = &trial.client), &client, NULL), 0);
    expect_a_failure_and_no_end(&trial);
    weir_redis_client_free(client);
    weir_group_free(trial.client.group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_mqtt_broker_ends_before_its_connack),
        cmocka_unit_test(a_redis_server_ends_before_its_hello),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
