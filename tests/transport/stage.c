/* stage.c: see stage.h. */
#include "stage.h"

#include "support/random.h"

#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATTERN_PERIOD = 65521, PIECE_BYTES = 1 << 16, SEND_BUFFER_BYTES = 1 << 17 };
enum { REST_MS = 10, MOST_TURNS_BEFORE_REST = 50 };

struct stage stage;
static struct pair *opening;
static int descriptors;
static bool tearing_down; /* a test that failed has left channels whose pairs were on its stack */
static uint8_t pattern[PATTERN_PERIOD + PIECE_BYTES];

static struct pair *pair_of(weir_ctx *ctx)
{
    static struct pair nobody;
    return tearing_down ? &nobody : *(struct pair **)weir_ctx_state(ctx);
}

static int meet_pair(weir_ctx *ctx)
{
    *(struct pair **)weir_ctx_state(ctx) = opening;
    opening->echo = ctx;
    opening->channel = weir_channel_retain(weir_ctx_channel(ctx));
    opening->id = weir_channel_id(opening->channel);
    return 0;
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    weir_msg_queue *hoard = pair_of(ctx)->hoard;
    return hoard ? weir_msg_queue_push(hoard, msg) : weir_ctx_write(ctx, msg);
}

static void leave_pair(weir_ctx *ctx)
{
    pair_of(ctx)->echo = NULL;
}

void stage_start(const weir_pool_options *pool)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .state_size = sizeof(struct pair *),
                                                     .added = meet_pair, .removed = leave_pair, .read = echo);
    random_fill(&(struct random){1}, pattern, PATTERN_PERIOD);
    for (size_t i = PATTERN_PERIOD; i < sizeof pattern; i++)
        pattern[i] = pattern[i - PATTERN_PERIOD];
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    descriptors = count_descriptors();
    tearing_down = false;

    weir_error error;
    if (weir_pool_new(pool, &stage.pool, &error) ||
        weir_group_new(&WEIR_GROUP(.no_thread = true, .pool = stage.pool), &stage.group, &error) ||
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &handler, .workers = stage.group,
                                       .socket = &WEIR_SOCKET(.send_buffer_bytes = SEND_BUFFER_BYTES)),
                          &stage.server, &error))
        fail_msg("%s", error.message);
    stage.loop = weir_group_loop(stage.group, 0);
}

int stage_set_up(void **unused)
{
    (void)unused;
    stage_start(NULL);
    return 0;
}

int stage_tear_down(void **unused)
{
    (void)unused;
    tearing_down = true;
    weir_server_free(stage.server);
    weir_group_free(stage.group);
    assert_int_equal(stage_pool_stats().used_blocks, 0);
    weir_pool_release(stage.pool);
    expect_descriptors(descriptors);
    return 0;
}

void stage_turn(uint64_t began_ms, const char *waiting_for)
{
    assert_int_equal(weir_loop_run_once(stage.loop, 1), 0);
    if (weir_loop_now_ms(stage.loop) - began_ms > TEST_PATIENCE_MS)
        fail_msg("waited in vain until %s", waiting_for);
}

/* A loop that spins never blocks, so it makes no voluntary switch however slow the machine is. */
void stage_expect_rest(void)
{
    struct rusage before, after;
    for (int turn = 0; turn < MOST_TURNS_BEFORE_REST; turn++) {
        uint64_t began_ms = weir_loop_now_ms(stage.loop);
        getrusage(RUSAGE_THREAD, &before);
        assert_int_equal(weir_loop_run_once(stage.loop, REST_MS), 0);
        getrusage(RUSAGE_THREAD, &after);
        if (after.ru_nvcsw > before.ru_nvcsw && weir_loop_now_ms(stage.loop) - began_ms >= REST_MS)
            return;
    }
    fail_msg("the loop spins");
}

weir_loop_stats stage_loop_stats(void)
{
    weir_loop_stats stats = WEIR_LOOP_STATS;
    weir_loop_get_stats(stage.loop, &stats);
    return stats;
}

weir_pool_stats stage_pool_stats(void)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(stage.pool, &stats);
    return stats;
}

void pair_dial(struct pair *pair)
{
    *pair = (struct pair){.peer = peer_connect(weir_address_port(weir_server_address(stage.server)))};
    setsockopt(pair->peer, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    opening = pair;
}

void pair_open(struct pair *pair)
{
    pair_dial(pair);
    turn_until(pair->channel);
}

void pair_close(struct pair *pair)
{
    if (pair->peer >= 0)
        peer_reset(pair->peer);
    turn_until(!pair->echo);
    weir_channel_release(pair->channel);
}

static const uint8_t *pattern_at(const struct pair *pair, size_t position)
{
    return pattern + (pair->id * 7919 + position) % PATTERN_PERIOD;
}

size_t pair_offer(struct pair *pair, size_t most)
{
    size_t before = pair->sent, end = before + MIN(most, SIZE_MAX / 2);
    for (ssize_t len = 1; len > 0 && pair->sent < end; pair->sent += (size_t)MAX(len, 0))
        len = send(pair->peer, pattern_at(pair, pair->sent), MIN(end - pair->sent, PIECE_BYTES),
                   MSG_DONTWAIT | MSG_NOSIGNAL);
    return pair->sent - before;
}

size_t pair_take(struct pair *pair)
{
    static uint8_t piece[PIECE_BYTES];
    size_t before = pair->received;
    for (ssize_t len; (len = recv(pair->peer, piece, sizeof piece, MSG_DONTWAIT)) > 0;) {
        if (memcmp(piece, pattern_at(pair, pair->received), (size_t)len) != 0)
            fail_msg("wrong bytes came after %zu right ones", pair->received);
        pair->received += (size_t)len;
    }
    assert_true(pair->received <= pair->sent);
    return pair->received - before;
}

void pair_jam(struct pair *pair)
{
    for (int vain_turns = 0; vain_turns < 8; weir_loop_run_once(stage.loop, 0)) {
        vain_turns = pair_offer(pair, SIZE_MAX) ? 0 : vain_turns + 1;
        assert_in_range(pair->sent, 0, 64 << 20);
    }
}

void pair_await_echo(struct pair *pair)
{
    turn_until((pair_take(pair), pair->received == pair->sent));
}

void pair_exchange(struct pair *pair, size_t len)
{
    size_t end = pair->sent + len;
    turn_until((pair_offer(pair, end - pair->sent), pair_take(pair), pair->received == end));
}
