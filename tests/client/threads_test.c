/* threads_test.c: clients, pools and waits, used from threads that are not loops. */
#include "fixture.h"
#include "support/counter.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, CONNECTS = 5000, IN_FLIGHT = 200, POOL_SIZE = 3, CHUNK_BYTES = 64 * 1024 };

static weir_group *loops;
static weir_server *server;
static weir_address_string address;
static struct counter faults;

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static void start_server(weir_group *workers, const char *where)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .read = echo);
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = where, .handler = &handler, .workers = workers), &server,
                          NULL),
        0);
    address = weir_address_text(weir_server_address(server));
}

static int descriptors;

static int set_up(void **unused)
{
    descriptors = count_descriptors();
    return weir_group_new(&WEIR_GROUP(.loops = 2), &loops, NULL);
}

static int tear_down(void **unused)
{
    weir_group_free(loops);
    expect_descriptors(descriptors);
    assert_int_equal(counter_get(&faults), 0);
    return 0;
}

static void start_threads(pthread_t *threads, void *(*run)(void *))
{
    static size_t indexes[THREADS] = {0, 1, 2, 3};
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run, &indexes[i]), 0);
}

static void join_threads(const pthread_t *threads)
{
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

/* 5,000 connects, of which every third is cancelled, a moment or a while after its start. */

static struct connect {
    atomic_int calls;
    int code;
} connects[CONNECTS];
static struct counter begun, ended;

static void note_end(weir_channel *channel, const weir_error *error, void *arg)
{
    struct connect *connect = arg;
    connect->calls++;
    connect->code = error ? error->code : 0;
    counter_add(&faults, weir_loop_current() != weir_group_loop(loops, (size_t)(connect - connects) % 2));
    if (channel)
        weir_channel_abort(channel, 0);
    counter_add(&ended, 1);
}

static void *connect_many(void *index)
{
    for (size_t i = *(size_t *)index; i < CONNECTS; i += THREADS) {
        weir_attempt *attempt = NULL;
        counter_add(&begun, 1);
        counter_add(&faults,
                    weir_connect(&WEIR_CLIENT(.address = address.text, .loop = weir_group_loop(loops, i % 2),
                                              .done = note_end, .arg = &connects[i]),
                                 &attempt, NULL) != 0);
        if (i % 6 == 0)
            weir_attempt_cancel(attempt);
        counter_try_wait(&ended, counter_get(&begun) - IN_FLIGHT, TEST_PATIENCE_MS);
        if (i % 6 == 3)
            weir_attempt_cancel(attempt);
        weir_attempt_release(attempt);
    }
    return NULL;
}

static void each_of_many_connects_ends_once(void **unused)
{
    pthread_t threads[THREADS];
    start_server(loops, "127.0.0.1:0");
    start_threads(threads, connect_many);
    join_threads(threads);
    counter_wait(&ended, CONNECTS);
    weir_server_free(server);
    weir_group_stop(loops, 0);
    for (size_t i = 0; i < CONNECTS; i++) {
        assert_int_equal(connects[i].calls, 1);
        if (i % 3 || connects[i].code != WEIR_ECANCELED)
            assert_int_equal(connects[i].code, 0);
    }
}

/* A pool whose threads each borrow a connection, wait for an echo, and give it back. */

static weir_client_pool *pool;
static struct counter echoes, open_connections, stopping, pool_closed;

static int count_connection(weir_ctx *ctx)
{
    counter_add(&open_connections, 1);
    counter_add(&faults, counter_get(&open_connections) > POOL_SIZE);
    return 0;
}

static void end_exchange(weir_ctx *ctx, int status)
{
    weir_future **future = weir_ctx_state(ctx);
    if (*future)
        weir_future_callback(*future, status);
    *future = NULL;
}

static int take_echo(weir_ctx *ctx, weir_msg msg)
{
    end_exchange(ctx, 0);
    return 0;
}

static void drop_connection(weir_ctx *ctx)
{
    counter_add(&open_connections, -1);
    end_exchange(ctx, WEIR_ECLOSED);
}

static const weir_handler exchanger =
    WEIR_HANDLER(.name = "exchanger", .state_size = sizeof(weir_future *), .added = count_connection,
                 .read = take_echo, .removed = drop_connection);

static void begin_exchange(weir_channel *channel, const weir_error *error, void *future)
{
    if (error) {
        weir_future_callback(future, error->code);
        return;
    }
    weir_ctx *ctx = weir_pipeline_find_handler(channel, &exchanger);
    weir_future **current = weir_ctx_state(ctx);
    counter_add(&faults, *current != NULL);
    *current = future;
    *(weir_channel **)weir_future_value(future) = weir_channel_retain(channel);
    weir_ctx_write_text(ctx, "?");
}

static void *exchange_many(void *index)
{
    for (weir_future *future; !counter_get(&stopping); weir_future_release(future)) {
        if (weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(weir_channel *)), &future) ||
            weir_client_pool_acquire(pool, begin_exchange, weir_future_retain(future), NULL))
            return NULL;
        int status = weir_future_wait(future, TEST_PATIENCE_MS);
        weir_channel *channel = *(weir_channel **)weir_future_value(future);
        counter_add(status == 0 ? &echoes : &faults, status != WEIR_ECLOSED);
        if (channel)
            weir_client_pool_give_back(channel);
        weir_channel_release(channel);
    }
    return NULL;
}

static void note_closed(void *arg)
{
    counter_add(&pool_closed, 1);
}

static void a_busy_pool_outlasts_restarts_of_its_server(void **unused)
{
    pthread_t threads[THREADS];
    int port, holder = peer_reserve_port(&port);
    assert_int_equal(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    weir_address_string where = at("127.0.0.1", port);
    assert_int_equal(
        weir_client_pool_new(
            &WEIR_CLIENT_POOL(.client =
                                  &WEIR_CLIENT(.address = where.text, .handler = &exchanger, .group = loops),
                              .max_connections = POOL_SIZE, .backoff = &WEIR_BACKOFF(.max_delay_ms = 2),
                              .closed = note_closed),
            &pool, NULL),
        0);
    start_threads(threads, exchange_many);
    for (int life = 1; life <= 4; life++) {
        weir_group *workers;
        assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1), &workers, NULL), 0);
        start_server(workers, where.text);
        long goal = counter_get(&echoes) + 50;
        counter_wait(&echoes, goal);
        if (life == 4) {
            counter_add(&stopping, 1);
            join_threads(threads);
        }
        weir_server_free(server);
        weir_group_free(workers);
    }
    weir_client_pool_free(pool);
    counter_wait(&pool_closed, 1);
    assert_int_equal(counter_get(&open_connections), 0);
    close(holder);
}

/* Waiting until a channel is writable */

static void keep_channel(weir_channel *channel, const weir_error *error, void *future)
{
    *(weir_channel **)weir_future_value(future) = channel ? weir_channel_retain(channel) : NULL;
    weir_future_callback(future, error ? error->code : 0);
}

static weir_channel *connect_to_peer(int *peer)
{
    weir_future *future;
    int port, listener = peer_listen(&port);
    assert_int_equal(weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(weir_channel *)), &future), 0);
    assert_int_equal(weir_connect(&WEIR_CLIENT(.address = LOOPBACK(port), .group = loops,
                                               .done = keep_channel, .arg = weir_future_retain(future),
                                               .socket = &WEIR_SOCKET(.send_buffer_bytes = CHUNK_BYTES)),
                                  NULL, NULL),
                     0);
    assert_int_equal(weir_future_wait(future, TEST_PATIENCE_MS), 0);
    weir_channel *channel = *(weir_channel **)weir_future_value(future);
    weir_future_release(future);
    *peer = peer_accept(listener);
    close(listener);
    return channel;
}

static int write_chunk(weir_channel *channel)
{
    static const uint8_t zeros[CHUNK_BYTES];
    weir_bytes chunk = weir_bytes_of(zeros, sizeof zeros);
    return weir_channel_write(channel, weir_msg_of_bytes(&chunk));
}

static void *produce(void *channel)
{
    for (int i = 0; i < 64; i++) {
        counter_add(&faults, weir_channel_wait_writable(channel, TEST_PATIENCE_MS) || write_chunk(channel));
        counter_add(&faults, weir_channel_pending_bytes(channel) > (size_t)4 * CHUNK_BYTES);
    }
    weir_channel_close(channel);
    return NULL;
}

static void a_producer_keeps_to_the_readers_pace(void **unused)
{
    int peer;
    pthread_t thread;
    weir_channel *channel = connect_to_peer(&peer);
    assert_int_equal(pthread_create(&thread, NULL, produce, channel), 0);
    assert_int_equal(peer_expect_closed(peer), 64 * CHUNK_BYTES);
    pthread_join(thread, NULL);
    weir_channel_release(channel);
    close(peer);
}

static void wait_on_loop(weir_channel *channel, void *done, int status)
{
    counter_add(&faults, weir_channel_wait_writable(channel, WEIR_UNLIMITED) != WEIR_ETHREAD);
    counter_add(done, 1);
}

static void a_wait_ends_with_its_time_or_its_channel(void **unused)
{
    int peer;
    struct counter done = {0};
    weir_channel *channel = connect_to_peer(&peer);
    for (int i = 0; i < 64; i++)
        assert_int_equal(write_chunk(channel), 0);
    assert_int_equal(weir_channel_wait_writable(channel, 0), WEIR_ETIMEDOUT);
    assert_int_equal(weir_channel_wait_writable(channel, 5), WEIR_ETIMEDOUT);
    assert_int_equal(weir_channel_post(channel, wait_on_loop, &done), 0);
    counter_wait(&done, 1);
    peer_reset(peer);
    assert_int_equal(weir_channel_wait_writable(channel, TEST_PATIENCE_MS), WEIR_ECLOSED);
    weir_channel_release(channel);
}

static atomic_bool loops_lack_memory;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (size)
        return loops_lack_memory && weir_loop_current() ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

static void fill(weir_channel *channel, void *done, int status)
{
    for (int i = 0; i < 64; i++)
        counter_add(&faults, write_chunk(channel) != 0);
    counter_add(done, 1);
}

static void a_wait_that_the_loop_cannot_begin_says_why(void **unused)
{
    int peer;
    struct counter done = {0};
    weir_channel *channel = connect_to_peer(&peer);
    assert_int_equal(weir_channel_post(channel, fill, &done), 0);
    counter_wait(&done, 1);
    loops_lack_memory = true;
    int err = weir_channel_wait_writable(channel, TEST_PATIENCE_MS);
    loops_lack_memory = false;
    assert_int_equal(err, WEIR_ENOMEM);
    peer_reset(peer);
    weir_channel_release(channel);
}

#define threads_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        threads_test(each_of_many_connects_ends_once),
        threads_test(a_busy_pool_outlasts_restarts_of_its_server),
        threads_test(a_producer_keeps_to_the_readers_pace),
        threads_test(a_wait_ends_with_its_time_or_its_channel),
        threads_test(a_wait_that_the_loop_cannot_begin_says_why),
    };
    weir_set_allocator(allocate, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
