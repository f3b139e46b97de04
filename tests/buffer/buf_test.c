/* buf_test.c: buffers, by example and against a plain array. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/param.h>
#include <weir/buffer/buf.h>

static_assert(sizeof(weir_buf) <= 56, "a buffer lives in handlers' state");

static void expect_text(const weir_buf *buf, const char *text)
{
    assert_int_equal(buf->bytes.len, strlen(text));
    assert_memory_equal(buf->bytes.data, text, strlen(text));
}

static void a_call_that_fails_changes_nothing(void **unused)
{
    (void)unused;
    weir_buf buf = {.max_bytes = 6};
    uint8_t *room;
    assert_int_equal(weir_buf_append_text(&buf, "abcd"), 0);
    assert_int_equal(weir_buf_append_text(&buf, "efg"), WEIR_ETOOLONG);
    assert_int_equal(weir_buf_printf(&buf, "%d", 100), WEIR_ETOOLONG);
    assert_int_equal(weir_buf_write_uint(&buf, WEIR_BE24, 1), WEIR_ETOOLONG);
    assert_int_equal(weir_buf_reserve(&buf, SIZE_MAX, &room), WEIR_ETOOLONG);
    assert_int_equal(weir_buf_write_uint(&buf, WEIR_BYTE, 256), WEIR_EBOUNDS);
    assert_int_equal(weir_buf_write_float(&buf, WEIR_BE16, 1), WEIR_EINVAL);
    assert_int_equal(weir_buf_set(&buf, 3, "xy", 2), WEIR_EBOUNDS);
    assert_int_equal(weir_buf_set(&buf, SIZE_MAX, "xy", 2), WEIR_EBOUNDS);
    assert_int_equal(weir_buf_set_int(&buf, 0, WEIR_BYTE, 128), WEIR_EBOUNDS);
    expect_text(&buf, "abcd");
    assert_int_equal(weir_buf_printf(&buf, "%d", 10), 0);
    expect_text(&buf, "abcd10");
    buf.max_bytes = 0;
    assert_int_equal(weir_buf_reserve(&buf, SIZE_MAX, &room), WEIR_ENOMEM);
    assert_int_equal(weir_buf_reserve(&buf, SIZE_MAX / 2, &room), WEIR_ENOMEM);
    expect_text(&buf, "abcd10");
    weir_buf_release(&buf);
    weir_buf_release(&buf);
}

static void growth_stops_at_the_pools_cap(void **unused)
{
    (void)unused;
    weir_pool *pool;
    assert_int_equal(weir_pool_new(&WEIR_POOL(.max_bytes = 1024), &pool, NULL), 0);
    weir_buf buf = weir_buf_in(pool);
    log_capture_start(WEIR_LOG_WARNING);
    assert_int_equal(weir_buf_append_text(&buf, "kept"), 0);
    assert_int_equal(weir_buf_printf(&buf, "%2000d", 1), WEIR_ENOMEM);
    log_capture_stop();
    expect_text(&buf, "kept");
    weir_buf_release(&buf);
    assert_ptr_equal(buf.pool, pool);
    weir_pool_release(pool);
}

static void what_was_ensured_needs_no_more_memory(void **unused)
{
    (void)unused;
    static const uint8_t constant[8000];
    weir_bytes large = weir_bytes_of_block(weir_block_wrap(constant, sizeof constant, NULL, NULL));
    weir_pool *pool;
    assert_int_equal(weir_pool_new(&WEIR_POOL(.max_bytes = 8192), &pool, NULL), 0);
    weir_buf buf = weir_buf_in(pool);
    assert_int_equal(weir_buf_ensure(&buf, large.len + 4), 0);
    assert_int_equal(weir_buf_append_bytes(&buf, &large), 0);
    assert_int_equal(weir_buf_write_uint(&buf, WEIR_BE32, 1), 0);
    assert_int_equal(buf.bytes.len, large.len + 4);
    weir_buf_release(&buf);
    weir_bytes_release(&large);
    weir_pool_release(pool);
}

static void numbers_are_set_in_place(void **unused)
{
    (void)unused;
    weir_buf buf = {0};
    assert_int_equal(weir_buf_append_text(&buf, "..........."), 0);
    weir_bytes_skip(&buf.bytes, 1);
    assert_int_equal(weir_buf_set_uint(&buf, 1, WEIR_BE16, 0x4142), 0);
    assert_int_equal(weir_buf_set_int(&buf, 3, WEIR_LE16, -2), 0);
    assert_int_equal(weir_buf_set_float(&buf, 6, WEIR_BE32, 0.1), 0);
    expect_text(&buf, ".AB\xfe\xff.\x3d\xcc\xcc\xcd");
    weir_buf_release(&buf);
}

static void foreign_memory_is_referenced_but_never_written(void **unused)
{
    (void)unused;
    static const uint8_t constant[8192] = {1};
    weir_bytes wrapped = weir_bytes_of_block(weir_block_wrap(constant, sizeof constant, NULL, NULL));
    weir_buf buf = {0};
    assert_int_equal(weir_buf_append_bytes(&buf, &wrapped), 0);
    weir_bytes_release(&wrapped);
    assert_ptr_equal(buf.bytes.data, constant);
    weir_buf_truncate(&buf, 1);
    assert_int_equal(weir_buf_append_text(&buf, "x"), 0);
    expect_text(&buf, "\1x");
    wrapped = weir_buf_detach(&buf);
    assert_int_equal(wrapped.len + buf.bytes.len + buf.room, 2);
    weir_bytes_release(&wrapped);
}

/* Counts the bytes that move while a window of `window` bytes slides along, one byte at a time. */
static void appending_is_linear(void **unused)
{
    (void)unused;
    enum { TOTAL = 200000 };
    static const struct {
        size_t window, max_bytes;
    } cases[] = {{TOTAL, 0}, {1, 0}, {4096, 0}, {4095, 4096}, {16384, 16385}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_buf buf = {.max_bytes = cases[i].max_bytes};
        size_t moved = 0;
        for (size_t n = 0; n < TOTAL; n++) {
            weir_bytes before = buf.bytes;
            assert_int_equal(weir_buf_write_uint(&buf, WEIR_BYTE, n & 0xff), 0);
            moved += buf.bytes.data != before.data ? before.len : 0;
            weir_bytes_skip(&buf.bytes, buf.bytes.len > cases[i].window);
        }
        assert_in_range(moved, 0, 5 * TOTAL);
        assert_in_range(weir_block_capacity(buf.bytes.block), 1, 256 + 3 * cases[i].window);
        weir_buf_release(&buf);
    }
}

enum { MODEL_BYTES = 100000, KEEPS = 4, PIECE_BYTES = 16384 };

struct model {
    struct random random;
    weir_buf buf;
    size_t len;
    uint8_t bytes[MODEL_BYTES + PIECE_BYTES];
    weir_bytes kept[KEEPS];
    uint8_t kept_bytes[KEEPS][MODEL_BYTES + PIECE_BYTES];
};

static void model_append(struct model *model, int err, const void *data, size_t len)
{
    assert_int_equal(err, model->len + len > MODEL_BYTES ? WEIR_ETOOLONG : 0);
    if (!err && len) {
        memmove(model->bytes + model->len, data, len);
        model->len += len;
    }
}

static void model_keep(struct model *model, size_t which, size_t offset)
{
    weir_bytes *kept = &model->kept[which], slice = model->buf.bytes;
    assert_true(weir_bytes_starts_with(kept, model->kept_bytes[which], kept->len));
    weir_bytes_release(kept);
    weir_bytes_skip(&slice, offset);
    assert_int_equal(weir_bytes_keep(&slice, kept), 0);
    memcpy(model->kept_bytes[which], model->bytes + offset, model->len - offset);
}

static void model_step(struct model *model)
{
    struct random *random = &model->random;
    weir_buf *buf = &model->buf;
    uint8_t piece[PIECE_BYTES], *room;
    size_t len = random_below(random, (size_t)PIECE_BYTES >> random_below(random, 14));
    size_t offset = random_below(random, model->len + 1), inside = MIN(len, model->len - offset);
    size_t which = random_below(random, KEEPS);
    const uint8_t *own = inside ? buf->bytes.data + offset : piece;
    int err;
    random_fill(random, piece, len);

    switch (random_below(random, 13)) {
    case 0:
    case 1:
        model_append(model, weir_buf_append(buf, piece, len), piece, len);
        break;
    case 2:
        model_append(model, weir_buf_append(buf, own, inside), model->bytes + offset, inside);
        break;
    case 3:
        if (weir_buf_reserve(buf, len, &room) == 0) {
            memcpy(room, piece, len);
            weir_buf_commit(buf, len / 2);
            model_append(model, 0, piece, len / 2);
        }
        break;
    case 4:
        len = (size_t)snprintf((char *)piece, sizeof piece, "%*zu", (int)len, offset);
        model_append(model, weir_buf_printf(buf, "%s", (char *)piece), piece, len);
        break;
    case 5:
        weir_bytes_skip(&buf->bytes, offset);
        memmove(model->bytes, model->bytes + offset, model->len -= offset);
        break;
    case 6:
        err = weir_buf_set(buf, offset, piece, len);
        assert_int_equal(err, len > inside ? WEIR_EBOUNDS : 0);
        memcpy(model->bytes + offset, piece, err ? 0 : len);
        break;
    case 7:
        assert_int_equal(weir_buf_set(buf, 0, own, inside), 0);
        memmove(model->bytes, model->bytes + offset, inside);
        break;
    case 8:
        weir_buf_truncate(buf, offset + len);
        model->len = offset + inside;
        break;
    case 9:
        assert_int_equal(weir_buf_compact(buf), 0);
        assert_true(model->len ? buf->bytes.data == weir_block_data(buf->bytes.block) : !buf->bytes.block);
        break;
    case 10:
        if (len % 4 == 0) {
            weir_buf_truncate(buf, 0);
            model->len = 0;
        }
        err = weir_buf_append_bytes(buf, &model->kept[which]);
        model_append(model, err, model->kept_bytes[which], model->kept[which].len);
        break;
    default:
        model_keep(model, which, offset);
    }
    assert_int_equal(buf->bytes.len, model->len);
    assert_true(weir_bytes_starts_with(&buf->bytes, model->bytes, model->len));
}

static void it_acts_as_an_array_and_kept_bytes_never_change(void **unused)
{
    (void)unused;
    static struct model model;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        weir_pool *pool;
        weir_pool_options options = WEIR_POOL(.chunk_bytes = 65536, .unpooled = seed == 4);
        assert_int_equal(weir_pool_new(&options, &pool, NULL), 0);
        model.random.state = seed;
        model.buf = (weir_buf){.pool = pool, .max_bytes = MODEL_BYTES};
        model.len = 0;
        for (int step = 0; step < 5000; step++)
            model_step(&model);
        weir_buf_release(&model.buf);
        for (size_t i = 0; i < KEEPS; i++)
            weir_bytes_release(&model.kept[i]);
        weir_pool_stats stats = WEIR_POOL_STATS;
        weir_pool_get_stats(pool, &stats);
        assert_int_equal(stats.used_blocks, 0);
        weir_pool_release(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_fails_changes_nothing),
        cmocka_unit_test(growth_stops_at_the_pools_cap),
        cmocka_unit_test(what_was_ensured_needs_no_more_memory),
        cmocka_unit_test(numbers_are_set_in_place),
        cmocka_unit_test(foreign_memory_is_referenced_but_never_written),
        cmocka_unit_test(appending_is_linear),
        cmocka_unit_test(it_acts_as_an_array_and_kept_bytes_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
