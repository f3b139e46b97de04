/* rpc_client.c: blocking calls to framed_server from ordinary threads, multiplexed over a pool.
 *
 * A call borrows a connection only for as long as it takes to write the request, so many can be in flight on
 * each. A request is the call's id, and the server returns it. */
#include "common/flags.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <weir/weir.h>

enum { THREADS = 4, CONNECTIONS = 2, MAX_RETRY_DELAY_MS = 500 };

/* Lives inside its future, so that it outlasts a thread that stops waiting. */
struct call {
    weir_future *future;
    uint64_t id, wait_ms;
    weir_error error;
};

/* On the loop */

static bool read_id(weir_msg frame, uint64_t *id, void *arg)
{
    (void)arg;
    return weir_bytes_peek_uint(weir_msg_bytes(frame), 0, WEIR_BE64, id) == 0;
}

static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_length_decoder(&WEIR_LENGTH_DECODER(.strip_bytes = 4)),
                             weir_length_prepender(NULL),
                             weir_calls(&WEIR_CALLS(.by_id = true, .is_answer = read_id)));
}

static void finish(weir_msg answer, const weir_error *error, void *arg)
{
    (void)answer;
    struct call *call = arg;
    if (error)
        call->error = *error;
    weir_future_callback(call->future, call->error.code);
}

static void acquired(weir_channel *channel, const weir_error *error, void *arg)
{
    struct call *call = arg;
    if (error) {
        finish((weir_msg){0}, error, call);
        return;
    }
    uint8_t id[8];
    const weir_bytes request = weir_bytes_of(id, weir_number_store(id, WEIR_BE64, call->id));
    int err = weir_call(channel, weir_msg_of_bytes(&request),
                        &WEIR_CALL(.id = call->id, .timeout_ms = call->wait_ms, .done = finish, .arg = call));
    if (err)
        weir_future_callback(call->future, weir_error_set(&call->error, err, "send the request"));
    weir_client_pool_give_back(channel);
}

/* On the calling threads */

static weir_client_pool *pool;
static size_t calls = 1000, timeout_ms = 5000;
static atomic_size_t started, answered;
static atomic_bool failed;

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static int try_call(size_t number, uint64_t wait_ms, weir_error *error)
{
    weir_future *future;
    int err = weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(struct call)), &future);
    if (err)
        return weir_error_set(error, err, "make a future");
    struct call *call = weir_future_value(future);
    *call = (struct call){weir_future_retain(future), number, wait_ms};
    err = weir_client_pool_acquire(pool, acquired, call, NULL);
    if (err)
        weir_future_callback(future, weir_error_set(&call->error, err, "ask the pool"));

    err = weir_future_wait(future, wait_ms);
    if (err && weir_future_is_done(future) && call->error.code)
        *error = call->error;
    else if (err && !error->code) /* an earlier try's cause says more */
        weir_error_set(error, err, "wait for the answer");
    weir_future_release(future);
    return err;
}

/* These calls do no harm when repeated, so one whose connection failed is retried, until its time is up. */
static int make_call(size_t number, weir_error *error)
{
    uint64_t deadline_ms = now_ms() + timeout_ms, wait_ms = timeout_ms;
    for (uint64_t delay_ms = 1;; delay_ms += delay_ms < MAX_RETRY_DELAY_MS ? delay_ms : 0) {
        int err = try_call(number, wait_ms, error);
        uint64_t retry_ms = now_ms() + delay_ms;
        if (!err || retry_ms >= deadline_ms)
            return err;
        usleep((useconds_t)delay_ms * 1000);
        wait_ms = deadline_ms - retry_ms;
    }
}

static void *make_calls(void *to)
{
    for (size_t number; !failed && (number = ++started) <= calls;) {
        weir_error error = {0};
        if (make_call(number, &error) == 0)
            answered++;
        else if (!atomic_exchange(&failed, true))
            fprintf(stderr, "call %zu to %s: %s\n", number, (const char *)to, error.message);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const char *to = NULL;
    const struct flag flags[] = {
        {"to", "HOST:PORT", "Where framed_server listens", .text = &to},
        {"calls", "N", "How many calls to make (1000)", .number = &calls},
        {"timeout-ms", "N", "The time for each call, retries included (5000)", .number = &timeout_ms,
         .least = 1, .most = 86400000},
        {0},
    };
    flags_parse(argc, argv, &(struct command){"Calls framed_server, until a call fails.", .flags = flags});
    flags_require_endpoint("to", to);

    weir_group *group;
    weir_error error;
    /* The pool gives up before the call does, because its error says why there is no connection. */
    if (weir_group_new(&WEIR_GROUP(.loops = 1), &group, &error) ||
        weir_client_pool_new(
            &WEIR_CLIENT_POOL(.client = &WEIR_CLIENT(.address = to, .setup = setup, .group = group),
                              .max_connections = CONNECTIONS, .acquire_timeout_ms = timeout_ms / 4 + 1,
                              .backoff =
                                  &WEIR_BACKOFF(.first_delay_ms = 10, .max_delay_ms = MAX_RETRY_DELAY_MS)),
            &pool, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    pthread_t threads[THREADS];
    size_t running = 0;
    while (running < THREADS && pthread_create(&threads[running], NULL, make_calls, (void *)to) == 0)
        running++;
    while (running)
        pthread_join(threads[--running], NULL);
    weir_client_pool_free(pool);
    weir_group_free(group);
    printf("%zu calls answered\n", (size_t)answered);
    return answered == calls ? 0 : 1;
}
