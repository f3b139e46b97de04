/* bulk.c: the CPU time to send and receive a datagram of a bulk transfer, over loopback and on one loop.
 *
 * Usage: bulk plain|offload|batches MILLISECONDS */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <weir/weir.h>

enum { DATAGRAM_BYTES = 1350, WINDOW = 48, PATIENCE_MS = 1000 };

static uint8_t window[WINDOW * DATAGRAM_BYTES];
static size_t received_bytes;

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Each datagram begins with its place in the window. One that is out of place is not counted. */
static int receive(weir_ctx *ctx, weir_msg msg)
{
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    weir_bytes rest = batch ? batch->bytes : weir_msg_datagram(msg)->bytes;
    while (rest.len) {
        weir_bytes one = weir_bytes_take(&rest, batch ? batch->segment_bytes : rest.len);
        if (one.len == DATAGRAM_BYTES && one.data[0] == window[received_bytes % sizeof window])
            received_bytes += one.len;
    }
    return 0;
}

static int write_window(weir_channel *sender, bool as_batch)
{
    weir_bytes rest = weir_bytes_of(window, sizeof window);
    if (as_batch)
        return weir_channel_write(
            sender,
            weir_msg_of_datagram_batch(&WEIR_DATAGRAM_BATCH(.bytes = rest, .segment_bytes = DATAGRAM_BYTES)));
    int err = 0;
    while (rest.len && !err) {
        weir_bytes one = weir_bytes_take(&rest, DATAGRAM_BYTES);
        err = weir_channel_write(sender, weir_msg_of_bytes(&one));
    }
    return err;
}

static int move_window(weir_loop *loop, weir_channel *sender, bool as_batch)
{
    size_t goal = received_bytes + sizeof window;
    uint64_t deadline_ms = weir_loop_now_ms(loop) + PATIENCE_MS;
    int err = write_window(sender, as_batch);
    if (!err)
        err = weir_channel_flush(sender);
    while (!err && received_bytes < goal) {
        weir_loop_run_once(loop, 0);
        err = weir_loop_now_ms(loop) > deadline_ms ? WEIR_ETIMEDOUT : 0;
    }
    return err;
}

static int measure(weir_loop *loop, const char *mode, double ms)
{
    static const weir_handler receiver = WEIR_HANDLER(.name = "receiver", .read = receive);
    bool offload = strcmp(mode, "plain") != 0, batches = strcmp(mode, "batches") == 0;
    weir_address bound;
    weir_channel *sender = NULL;
    int err = weir_udp_open(loop,
                            &WEIR_UDP(.address = "127.0.0.1:0", .handler = &receiver, .bound = &bound,
                                      .offload = offload, .read_batches = batches),
                            NULL, NULL);
    if (!err)
        err = weir_udp_open(loop, &WEIR_UDP(.peer = weir_address_text(&bound).text, .offload = offload),
                            &sender, NULL);
    if (!err)
        err = move_window(loop, sender, batches);
    double began_ns = cpu_ns(), spent_ns = 0, datagrams = 0;
    while (!err && spent_ns < ms * 1e6) {
        for (int i = 0; i < 16 && !err; i++)
            err = move_window(loop, sender, batches);
        datagrams += 16 * WINDOW;
        spent_ns = cpu_ns() - began_ns;
    }
    if (!err)
        printf("{\"cpu_ns\": %.1f}\n", spent_ns / datagrams);
    weir_channel_release(sender);
    return err;
}

int main(int argc, char **argv)
{
    weir_group *group;
    if (argc != 3 || weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL))
        return 2;
    for (size_t i = 0; i < WINDOW; i++)
        window[i * DATAGRAM_BYTES] = (uint8_t)i;
    int err = measure(weir_group_loop(group, 0), argv[1], strtod(argv[2], NULL));
    if (err)
        fprintf(stderr, "bulk: %s\n", weir_strerror(err));
    weir_group_free(group);
    return err != 0;
}
