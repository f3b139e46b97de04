/* handoff.h: the measurement that handoff.c, handoff_libuv.c and Handoff.java share.
 *
 * The main thread hands COUNT tasks, or writes of 64 bytes, to a loop, in batches, and never has more than
 * two batches under way. A third thread reads the written bytes from a loopback socket. */
#ifndef BENCH_LOOP_HANDOFF_H
#define BENCH_LOOP_HANDOFF_H

#include "measure.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <string.h>

enum { BATCH = 1000, BATCHES_UNDER_WAY = 2, MESSAGE_BYTES = 64 };

/* Each contender defines these. `port` is 0 if it need not connect. A task calls task_ran on the loop. */
static void start_loop(int port);
static void hand_task(void);
static void hand_write(const char *message);

static sem_t free_batches;
static int listener;

static void task_ran(void)
{
    static _Thread_local size_t ran;
    if (++ran % BATCH == 0)
        sem_post(&free_batches);
}

static void *read_writes(void *unused)
{
    static char bytes[1 << 16];
    int fd = accept(listener, NULL, NULL);
    ssize_t len;
    for (size_t surplus = 0; (len = read(fd, bytes, sizeof bytes)) > 0;)
        for (surplus += (size_t)len; surplus >= BATCH * MESSAGE_BYTES; surplus -= BATCH * MESSAGE_BYTES)
            sem_post(&free_batches);
    return unused;
}

static int start_reader(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    pthread_t reader;
    MUST((listener = socket(AF_INET, SOCK_STREAM, 0)) >= 0);
    MUST(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0);
    MUST(getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    MUST(pthread_create(&reader, NULL, read_writes, NULL) == 0);
    return ntohs(address.sin_port);
}

static void run_batches(bool writes, size_t batches)
{
    static const char message[MESSAGE_BYTES];
    for (size_t batch = 0; batch < batches; batch++) {
        sem_wait(&free_batches);
        for (int i = 0; i < BATCH; i++)
            writes ? hand_write(message) : hand_task();
    }
    for (int i = 0; i < BATCHES_UNDER_WAY; i++)
        sem_wait(&free_batches);
    for (int i = 0; i < BATCHES_UNDER_WAY; i++)
        sem_post(&free_batches);
}

static int measure_handoff(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "usage: %s tasks|writes COUNT", argv[0]);
    bool writes = strcmp(argv[1], "writes") == 0;
    size_t batches = (count_argument(argv[2]) + BATCH - 1) / BATCH;
    sem_init(&free_batches, 0, BATCHES_UNDER_WAY);
    start_loop(writes ? start_reader() : 0);
    run_batches(writes, batches);
    double wall = wall_ns(), cpu = cpu_ns(), count = (double)(batches * BATCH);
    run_batches(writes, batches);
    printf("{\"ns_per_op\": %.1f, \"cpu_ns_per_op\": %.1f}\n", (wall_ns() - wall) / count,
           (cpu_ns() - cpu) / count);
    return 0;
}

#endif
