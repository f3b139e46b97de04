/* threads.c: hands memory between threads in each way that weir offers. With an argument, it also races. */
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#include <weir/weir.h>

enum { ROUNDS = 100, BLOCK_BYTES = 20000 };

static weir_executor *executor;
static weir_metric *metric;
/* ThreadSanitizer remembers only four accesses to each eight bytes, so these must not share them. */
static _Alignas(8) int contested;
static _Alignas(8) atomic_bool has_begun, has_changed;

static void must(bool holds)
{
    if (!holds)
        exit(2);
}

static int *new_number(void)
{
    int *number = malloc(sizeof *number);
    must(number);
    *number = 1;
    return number;
}

static int change(void *number)
{
    ++*(volatile int *)number;
    return 0;
}

static int count_and_change(void *number)
{
    weir_metric_add(metric, (const char *[]){"executor"}, 1);
    return change(number);
}

static void finish(void *number, int status)
{
    change(number);
    free(number);
}

static void offload(void *number, int status)
{
    weir_metric_add(metric, (const char *[]){"loop"}, 1);
    change(number);
    must(weir_loop_offload(weir_loop_current(), executor, count_and_change, finish, number) == 0);
}

static void answer(void *future, int status)
{
    change(weir_future_value(future));
    weir_future_callback(future, 0);
}

static void read_block(void *block, int status)
{
    must(weir_block_data(block)[0] == 1);
    weir_block_release(block);
}

/* The flags are relaxed, so that they order the two changes in time but not for ThreadSanitizer. This task
 * must begin first, or the loop might take it together with a later one, which does order them. */
static void contest(void *arg, int status)
{
    atomic_store_explicit(&has_begun, true, memory_order_relaxed);
    while (!atomic_load_explicit(&has_changed, memory_order_relaxed))
        continue;
    change(&contested);
}

static void hand_to_loops(weir_group *group)
{
    weir_future *future;
    must(weir_loop_post(weir_group_next(group), offload, new_number()) == 0);

    must(weir_future_new(&WEIR_FUTURE(.value_bytes = sizeof(int)), &future) == 0);
    must(weir_loop_post(weir_group_next(group), answer, weir_future_retain(future)) == 0);
    while (!weir_future_is_done(future))
        usleep(100);
    change(weir_future_value(future));
    weir_future_release(future);

    weir_block *block = weir_block_new(NULL, BLOCK_BYTES);
    must(block);
    weir_block_data(block)[0] = 1;
    must(weir_loop_post(weir_group_next(group), read_block, weir_block_retain(block)) == 0);
    while (weir_block_is_shared(block))
        usleep(100);
    weir_block_data(block)[0] = 2;
    weir_block_release(block);
}

static int join(weir_channel *channel, void *set)
{
    static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);
    int err = weir_channelset_add(set, channel);
    return err ? err : weir_pipeline_add(channel, weir_stage_on(executor, weir_stage_of(&echo, NULL)));
}

static void receive(int fd, size_t len)
{
    static char sink[BLOCK_BYTES];
    must(recv(fd, sink, len, MSG_WAITALL) == (ssize_t)len);
}

static void talk(const weir_address *address, weir_channelset *set)
{
    static char data[BLOCK_BYTES];
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    must(connect(fd, &address->as.any, address->len) == 0 && write(fd, data, sizeof data) == sizeof data);
    receive(fd, sizeof data);
    weir_bytes bytes = weir_bytes_of(data, sizeof data);
    must(weir_channelset_broadcast(set, weir_msg_of_bytes(&bytes), NULL) == 0);
    receive(fd, sizeof data);
    close(fd);
}

int main(int argc, char **argv)
{
    weir_group *group;
    weir_server *server;
    weir_channelset *set;
    must(!weir_group_new(&WEIR_GROUP(.loops = 3), &group, NULL) &&
         !weir_executor_new(&WEIR_EXECUTOR(.threads = 2), &executor, NULL) &&
         !weir_channelset_new(NULL, &set, NULL) &&
         !weir_server_start(
             &WEIR_SERVER(.address = "127.0.0.1:0", .workers = group, .setup = join, .arg = set), &server,
             NULL));
    must(!weir_metric_new(&WEIR_METRIC(.name = "calls", .labels = "place"), &metric, NULL));
    for (int i = 0; i < ROUNDS; i++) {
        hand_to_loops(group);
        talk(weir_server_address(server), set);
    }
    if (argc > 1) {
        must(weir_loop_post(weir_group_next(group), contest, NULL) == 0);
        while (!atomic_load_explicit(&has_begun, memory_order_relaxed))
            continue;
        change(&contested);
        atomic_store_explicit(&has_changed, true, memory_order_relaxed);
    }
    weir_server_free(server);
    weir_group_free(group);
    weir_channelset_free(set);
    weir_executor_free(executor);
    weir_metric_free(metric);
    return 0;
}
