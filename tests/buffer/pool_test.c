/* pool_test.c: size classes, the cap, trimming, and a pool's lifetime. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "support/test.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <weir/buffer/buf.h>
#include <weir/buffer/pool.h>

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)

/* Untracked, so that the short cuts are what is tested. Statistics show any loss. */
#define PLAIN_POOL(...) make_pool(&WEIR_POOL(__VA_ARGS__, .leaks = WEIR_LEAKS_OFF))

static weir_pool *make_pool(const weir_pool_options *options)
{
    weir_pool *pool;
    assert_int_equal(weir_pool_new(options, &pool, NULL), 0);
    return pool;
}

static weir_pool_stats stats_of(weir_pool *pool)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(pool, &stats);
    return stats;
}

/* Trims as a loop does, once a second for as long as it is asked to. Returns the seconds that it took. */
static int trim_until_done(weir_pool *pool)
{
    static uint64_t now_ms;
    int seconds = 1;
    while (weir_pool_trim(pool, now_ms += 1000) && seconds < 100)
        seconds++;
    return seconds;
}

static void classes_waste_at_most_a_quarter(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = 16 * MIB);
    weir_pool_class_stats stats = WEIR_POOL_CLASS_STATS;
    size_t below = 0, index = 0;
    for (; weir_pool_get_class_stats(pool, index, &stats); index++) {
        size_t bytes = stats.block_bytes;
        assert_true(bytes == 64 || bytes <= below + below / 4);
        weir_block *least = weir_block_new(pool, below + 1), *most = weir_block_new(pool, bytes);
        assert_int_equal((uintptr_t)weir_block_data(least) % 16, 0);
        assert_in_range(weir_block_capacity(least), below + 1, bytes);
        assert_int_equal(weir_block_capacity(most), bytes);
        weir_block_data(most)[bytes - 1] = 1;
        weir_pool_get_class_stats(pool, index, &stats);
        assert_int_equal(stats.used_blocks, 2);
        assert_int_equal(stats_of(pool).used_bytes, 2 * bytes);
        weir_block_release(least);
        weir_block_release(most);
        below = bytes;
    }
    assert_int_equal(below, 16 * MIB);
    weir_pool_release(pool);
}

static void bad_options_are_named(void **unused)
{
    (void)unused;
    static const size_t sizes[] = {32 * KIB, 3 * MIB, 32 * MIB};
    weir_pool *pool;
    weir_error error;
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(weir_pool_new(&WEIR_POOL(.chunk_bytes = sizes[i]), &pool, &error), WEIR_EINVAL);
        assert_non_null(strstr(error.message, "chunk_bytes"));
    }
}

static void huge_blocks_are_mapped_alone(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = 64 * KIB);
    weir_block *block = weir_block_new(pool, 128 * KIB);
    weir_block_data(block)[128 * KIB - 1] = 1;
    assert_int_equal(stats_of(pool).chunks, 0);
    assert_int_equal(stats_of(pool).mapped_bytes, 128 * KIB);
    weir_block_release(block);
    assert_int_equal(stats_of(pool).mapped_bytes, 0);
    assert_null(weir_block_new(pool, SIZE_MAX));
    weir_pool_release(pool);
}

static void all_of_the_cap_can_be_used_and_no_more(void **unused)
{
    (void)unused;
    log_capture_start(WEIR_LOG_WARNING);
    for (int unpooled = 0; unpooled < 2; unpooled++) {
        weir_pool *pool;
        weir_pool_options options = WEIR_POOL(.max_bytes = 4 * MIB, .unpooled = unpooled);
        assert_int_equal(weir_pool_new(&options, &pool, NULL), 0);
        weir_block *blocks[64];
        /* What this leaves in the thread's cache must not stand in the way. */
        weir_block_release(weir_block_new(pool, 100));
        for (size_t i = 0; i < 64; i++)
            assert_non_null(blocks[i] = weir_block_new(pool, 64 * KIB));
        assert_null(weir_block_new(pool, 1));
        assert_int_equal(stats_of(pool).refusals, 1);
        weir_block_release(blocks[0]);
        assert_null(weir_block_new(pool, 64 * KIB + 1));
        assert_non_null(blocks[0] = weir_block_new(pool, 1));
        for (size_t i = 0; i < 64; i++)
            weir_block_release(blocks[i]);
        weir_pool_release(pool);
    }
    assert_int_equal(log_capture_count("cap of 4194304"), 4);
    log_capture_stop();
}

static void unused_memory_goes_back_within_ten_seconds(void **unused)
{
    (void)unused;
    static const size_t sizes[] = {64, 1000, 16 * KIB, 200 * KIB, MIB};
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = 4 * MIB);
    weir_block *blocks[100];
    weir_block *held = weir_block_new(pool, 8 * KIB);
    memset(weir_block_data(held), 7, 8 * KIB);
    for (size_t i = 0; i < 100; i++)
        blocks[i] = weir_block_new(pool, sizes[i % 5]);
    assert_true(stats_of(pool).resident_bytes > 20 * MIB);
    for (size_t i = 0; i < 100; i++)
        weir_block_release(blocks[i]);
    assert_true(stats_of(pool).cached_bytes > 0);

    /* Asked of another pool: a thread's trim covers every pool that it uses. */
    assert_in_range(trim_until_done(NULL), 2, 9);
    assert_int_equal(stats_of(pool).resident_bytes, 8 * KIB);
    assert_int_equal(stats_of(pool).chunks, 1);
    assert_int_equal(weir_block_data(held)[8 * KIB - 1], 7);
    weir_block_release(held);
    trim_until_done(pool);
    assert_int_equal(stats_of(pool).mapped_bytes, 0);
    weir_pool_release(pool);
}

static void huge_blocks_are_used_again_until_they_lie_idle(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = MIB);
    trim_until_done(pool);
    weir_block *block = weir_block_new(pool, 10 * MIB);
    weir_block_release(block);
    assert_int_equal(stats_of(pool).used_bytes, 0);
    assert_int_equal(stats_of(pool).resident_bytes, 10 * MIB);

    block = weir_block_new(pool, 4 * MIB);
    assert_int_equal(weir_block_capacity(block), 4 * MIB);
    assert_int_equal(stats_of(pool).mapped_bytes, 10 * MIB);
    weir_block_release(block);
    block = weir_block_new(pool, 10 * MIB);
    assert_int_equal(stats_of(pool).mapped_bytes, 10 * MIB);
    weir_block_release(block);
    assert_in_range(trim_until_done(NULL), 2, 9);
    assert_int_equal(stats_of(pool).mapped_bytes, 0);
    weir_pool_release(pool);
}

/* Under AddressSanitizer each block has bytes from malloc, just as many as were asked for. */
static bool blocks_have_their_own_bytes(void)
{
    weir_block *block = weir_block_new(NULL, 1);
    bool is_exact = weir_block_capacity(block) == 1;
    weir_block_release(block);
    return is_exact;
}

static void a_buffer_grows_in_a_kept_block_and_holds_only_its_part(void **unused)
{
    (void)unused;
    static uint8_t piece[MIB];
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = MIB, .max_bytes = 64 * MIB);
    trim_until_done(pool);
    weir_block_release(weir_block_new(pool, 16 * MIB));
    weir_buf buf = weir_buf_in(pool);
    const uint8_t *front = NULL;
    for (uint8_t i = 0; i < 12; i++) {
        memset(piece, i, MIB);
        assert_int_equal(weir_buf_append(&buf, piece, MIB), 0);
        assert_in_range(stats_of(pool).used_bytes, buf.bytes.len, 2 * buf.bytes.len);
        front = front ? front : buf.bytes.data;
        if (i < 8 && !blocks_have_their_own_bytes())
            assert_ptr_equal(buf.bytes.data, front);
        if (i == 7) {
            trim_until_done(pool);
            assert_int_equal(stats_of(pool).mapped_bytes, 8 * MIB);
        }
    }
    for (size_t at = 0; at < 12 * MIB; at += 4 * KIB)
        assert_int_equal(buf.bytes.data[at], at / MIB);
    weir_buf_release(&buf);
    assert_int_equal(stats_of(pool).used_bytes, 0);
    weir_block *all = weir_block_new(pool, 64 * MIB);
    assert_non_null(all);
    weir_block_release(all);
    weir_pool_release(pool);
}

static size_t kept_after_a_burst(weir_pool *pool, size_t count, size_t size)
{
    weir_block *blocks[40];
    trim_until_done(pool);
    for (size_t i = 0; i < count; i++)
        assert_non_null(blocks[i] = weir_block_new(pool, size));
    for (size_t i = 0; i < count; i++)
        weir_block_release(blocks[i]);
    return stats_of(pool).mapped_bytes;
}

static void few_huge_blocks_are_kept_and_none_is_in_the_way(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = MIB);
    assert_int_equal(kept_after_a_burst(pool, 20, 16 * MIB), 128 * MIB);
    assert_int_equal(kept_after_a_burst(pool, 40, 2 * MIB), 64 * MIB);
    weir_pool_release(pool);

    pool = PLAIN_POOL(.chunk_bytes = MIB, .max_bytes = 40 * MIB);
    assert_int_equal(kept_after_a_burst(pool, 4, 10 * MIB), 10 * MIB);
    weir_block *most = weir_block_new(pool, 31 * MIB), *rest = weir_block_new(pool, 9 * MIB);
    assert_non_null(most);
    assert_non_null(rest);
    assert_int_equal(stats_of(pool).used_bytes, 40 * MIB);
    weir_block_release(most);
    weir_pool_release(pool);
    weir_block_release(rest);
}

static void *take_and_release_64_mib(void *pool)
{
    weir_block *blocks[64];
    for (size_t i = 0; i < 64; i++)
        blocks[i] = weir_block_new(pool, MIB);
    for (size_t i = 0; i < 64; i++)
        weir_block_release(blocks[i]);
    weir_block_release(weir_block_new(pool, 100));
    return NULL;
}

static void a_pool_that_nobody_trims_keeps_little(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = 4 * MIB);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, take_and_release_64_mib, pool), 0);
    pthread_join(thread, NULL);
    assert_in_range(stats_of(pool).resident_bytes, 0, 16 * MIB);
    assert_int_equal(stats_of(pool).cached_bytes, 0);
    weir_pool_release(pool);
}

static void *make_block(void *pool)
{
    return weir_block_new(pool, 100);
}

static void a_block_outlives_its_thread_and_its_pool(void **unused)
{
    (void)unused;
    weir_pool *pool = PLAIN_POOL(.chunk_bytes = MIB);
    pthread_t thread;
    void *block;
    assert_int_equal(pthread_create(&thread, NULL, make_block, pool), 0);
    pthread_join(thread, &block);
    weir_pool_release(pool);
    memset(weir_block_data(block), 1, 100);
    weir_block_retain(block);
    assert_true(weir_block_is_shared(block));
    weir_block_release(block);
    assert_false(weir_block_is_shared(block));
    weir_block_release(block);
}

static void count_call(void *calls)
{
    ++*(int *)calls;
}

static void wrapped_memory_is_handed_back_once(void **unused)
{
    (void)unused;
    static const char text[] = "mine";
    int calls = 0;
    weir_block *block = weir_block_wrap(text, 4, count_call, &calls);
    assert_ptr_equal(weir_block_data(block), text);
    assert_int_equal(weir_block_capacity(block), 4);
    weir_block_retain(block);
    weir_block_release(block);
    assert_int_equal(calls, 0);
    weir_block_release(block);
    assert_int_equal(calls, 1);
}

/* Threads swap stamped blocks through shared places. Overlapping blocks would spoil each other's stamps. */
enum { THREADS = 4, PLACES = 256, STEPS = 6000, STAMP_STRIDE = 512 };

struct exchange {
    weir_pool *pool;
    _Atomic(weir_block *) places[PLACES];
    atomic_uint seed, faults;
};

/* Writes or checks the block's own address, at intervals and at its very end. */
static bool visit_stamps(weir_block *block, bool write)
{
    uintptr_t stamp = (uintptr_t)block;
    size_t capacity = weir_block_capacity(block);
    for (size_t at = 0;; at += STAMP_STRIDE) {
        bool last = at + 2 * sizeof stamp > capacity;
        uint8_t *place = weir_block_data(block) + (last ? capacity - sizeof stamp : at);
        if (write)
            memcpy(place, &stamp, sizeof stamp);
        else if (memcmp(place, &stamp, sizeof stamp) != 0)
            return false;
        if (last)
            return true;
    }
}

static void swap_in(struct exchange *exchange, size_t place, weir_block *block)
{
    weir_block *old = atomic_exchange(&exchange->places[place], block);
    if (old && !visit_stamps(old, false))
        exchange->faults++;
    weir_block_release(old);
}

static void *swap_blocks(void *arg)
{
    struct exchange *exchange = arg;
    struct random random = {++exchange->seed};
    for (uint64_t step = 0; step < STEPS; step++) {
        size_t size = 16 + random_below(&random, (size_t)32 << random_below(&random, 14));
        weir_block *block = weir_block_new(exchange->pool, size);
        if (!block || weir_block_capacity(block) < size) {
            exchange->faults++;
            break;
        }
        visit_stamps(block, true);
        if (step % 4 == 0) {
            weir_block_retain(block);
            swap_in(exchange, random_below(&random, PLACES), block);
        }
        swap_in(exchange, random_below(&random, PLACES), block);
        if (step % 500 == 0) {
            weir_pool_trim(exchange->pool, step * 10);
            stats_of(exchange->pool);
        }
    }
    return NULL;
}

static void blocks_neither_overlap_nor_get_lost_across_threads(void **unused)
{
    (void)unused;
    for (size_t chunk = 128 * KIB; chunk <= 4 * MIB; chunk *= 32) {
        struct exchange exchange = {.pool = PLAIN_POOL(.chunk_bytes = chunk, .max_bytes = 256 * MIB)};
        pthread_t threads[THREADS];
        for (size_t i = 0; i < THREADS; i++)
            assert_int_equal(pthread_create(&threads[i], NULL, swap_blocks, &exchange), 0);
        for (size_t i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        for (size_t i = 0; i < PLACES; i++)
            swap_in(&exchange, i, NULL);
        assert_int_equal(exchange.faults, 0);
        assert_int_equal(stats_of(exchange.pool).used_blocks, 0);
        trim_until_done(exchange.pool);
        assert_int_equal(stats_of(exchange.pool).mapped_bytes, 0);

        weir_block *whole_cap = weir_block_new(exchange.pool, 256 * MIB);
        assert_non_null(whole_cap);
        weir_block_release(whole_cap);
        weir_pool_release(exchange.pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_waste_at_most_a_quarter),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(huge_blocks_are_mapped_alone),
        cmocka_unit_test(all_of_the_cap_can_be_used_and_no_more),
        cmocka_unit_test(unused_memory_goes_back_within_ten_seconds),
        cmocka_unit_test(huge_blocks_are_used_again_until_they_lie_idle),
        cmocka_unit_test(a_buffer_grows_in_a_kept_block_and_holds_only_its_part),
        cmocka_unit_test(few_huge_blocks_are_kept_and_none_is_in_the_way),
        cmocka_unit_test(a_pool_that_nobody_trims_keeps_little),
        cmocka_unit_test(a_block_outlives_its_thread_and_its_pool),
        cmocka_unit_test(wrapped_memory_is_handed_back_once),
        cmocka_unit_test(blocks_neither_overlap_nor_get_lost_across_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
