/* rig.c: see rig.h. */
#include "rig.h"

#include <stdlib.h>
#include <unistd.h>

enum { KERNEL_BUFFER_BYTES = 128 * 1024, PIECE_BYTES = 64 * 1024 };

struct rig rig;
static int descriptors_before;

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

int rig_set_up(void **state)
{
    descriptors_before = count_descriptors();
    rig = (struct rig){.peer = -1};
    assert_int_equal(weir_pool_new(NULL, &rig.pool, NULL), 0);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true, .pool = rig.pool), &rig.group, NULL), 0);
    rig.loop = weir_group_loop(rig.group, 0);
    return 0;
}

static void let_go(void)
{
    if (rig.peer >= 0)
        close(rig.peer);
    weir_channel_release(rig.channel);
    rig.channel = NULL;
    weir_server_free(rig.server);
}

int rig_tear_down(void **state)
{
    let_go();
    weir_group_free(rig.group);
    assert_int_equal(rig_pool_stats().used_blocks, 0);
    weir_pool_release(rig.pool);
    expect_descriptors(descriptors_before);
    return 0;
}

static int note_channel(weir_channel *channel, void *arg)
{
    rig.channel = weir_channel_retain(channel);
    return 0;
}

void rig_connect(const weir_channel_options *options)
{
    let_go();
    weir_error error;
    if (weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = note_channel, .workers = rig.group,
                                       .channel = options,
                                       .socket = &WEIR_SOCKET(.send_buffer_bytes = KERNEL_BUFFER_BYTES,
                                                              .receive_buffer_bytes = KERNEL_BUFFER_BYTES)),
                          &rig.server, &error))
        fail_msg("%s", error.message);
    rig.peer = peer_connect(weir_address_port(weir_server_address(rig.server)));
    for (int i = 0; i < 2; i++)
        setsockopt(rig.peer, SOL_SOCKET, i ? SO_SNDBUF : SO_RCVBUF, &(int){KERNEL_BUFFER_BYTES}, sizeof(int));
    turn_until(rig.channel);
}

void rig_reset_peer(void)
{
    peer_reset(rig.peer);
    rig.peer = -1;
}

void rig_turn(uint64_t began_ms, const char *waiting_for)
{
    assert_int_equal(weir_loop_run_once(rig.loop, 1), 0);
    if (weir_loop_now_ms(rig.loop) - began_ms > TEST_PATIENCE_MS)
        fail_msg("gave up waiting for %s", waiting_for);
}

size_t rig_idle(uint64_t ms)
{
    size_t turns = 0;
    weir_loop_run_once(rig.loop, 0);
    for (uint64_t end_ms = weir_loop_now_ms(rig.loop) + ms; weir_loop_now_ms(rig.loop) < end_ms; turns++)
        weir_loop_run_once(rig.loop, end_ms - weir_loop_now_ms(rig.loop));
    return turns;
}

weir_loop_stats rig_loop_stats(void)
{
    weir_loop_stats stats = WEIR_LOOP_STATS;
    weir_loop_get_stats(rig.loop, &stats);
    return stats;
}

weir_pool_stats rig_pool_stats(void)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(rig.pool, &stats);
    return stats;
}

void rig_send_text(const char *text)
{
    uint64_t total = rig_loop_stats().received_bytes + strlen(text);
    peer_send_text(rig.peer, text);
    turn_until(rig_loop_stats().received_bytes >= total);
}

void rig_expect_text(const char *text)
{
    for (; *text; text++) {
        turn_until(peer_readable(rig.peer, 0));
        peer_expect(rig.peer, text, 1);
    }
}

void rig_expect_eof(void)
{
    turn_until(peer_readable(rig.peer, 0));
    peer_expect_eof(rig.peer);
}

static bool peer_was_reset(void)
{
    static char dropped[PIECE_BYTES];
    ssize_t len = recv(rig.peer, dropped, sizeof dropped, MSG_DONTWAIT);
    if (len == 0)
        fail_msg("the stream ended in order, and not with a reset");
    return len < 0 && errno == ECONNRESET;
}

void rig_expect_reset(void)
{
    turn_until(peer_was_reset());
}

/* Returns PIECE_BYTES of the pattern. Its period is a prime, which no buffer's size divides. */
static const uint8_t *pattern_at(size_t position)
{
    enum { PERIOD = 100003 };
    static uint8_t table[PERIOD + PIECE_BYTES];
    if (!table[1])
        for (uint32_t i = 0; i < sizeof table; i++)
            table[i] = (uint8_t)(i % PERIOD * 2654435761u >> 24);
    return table + position % PERIOD;
}

static size_t piece_of(size_t len)
{
    return len < PIECE_BYTES ? len : PIECE_BYTES;
}

void pattern_fill(void *data, size_t from, size_t len)
{
    for (size_t done = 0; done < len; done += PIECE_BYTES)
        memcpy((char *)data + done, pattern_at(from + done), piece_of(len - done));
}

void rig_write_pattern(size_t from, size_t len)
{
    void *data = malloc(len);
    pattern_fill(data, from, len);
    weir_bytes bytes = weir_bytes_of(data, len);
    assert_int_equal(weir_channel_write(rig.channel, weir_msg_of_bytes(&bytes)), 0);
    free(data);
}

size_t rig_offer_pattern(size_t from, size_t most)
{
    ssize_t len = send(rig.peer, pattern_at(from), piece_of(most), MSG_DONTWAIT | MSG_NOSIGNAL);
    assert_true(len >= 0 || errno == EAGAIN);
    return len < 0 ? 0 : (size_t)len;
}

size_t rig_take_pattern(size_t from, size_t most)
{
    static uint8_t data[PIECE_BYTES];
    size_t taken = 0;
    while (taken < most) {
        ssize_t len = recv(rig.peer, data, piece_of(most - taken), MSG_DONTWAIT);
        if (len < 0 && errno == EAGAIN)
            break;
        if (len <= 0 || memcmp(data, pattern_at(from + taken), (size_t)len) != 0)
            fail_msg("the stream %s at byte %zu", len > 0 ? "is wrong" : "ends", from + taken);
        taken += (size_t)len;
    }
    return taken;
}

void rig_expect_pattern(size_t from, size_t len)
{
    size_t done = 0;
    turn_until((done += rig_take_pattern(from + done, len - done)) == len);
}
