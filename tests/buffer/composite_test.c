/* composite_test.c: composites, by example and against a plain array. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "support/test.h"

#include <sys/param.h>
#include <weir/buffer/composite.h>

static void large_pieces_are_referenced_and_small_ones_merge(void **unused)
{
    (void)unused;
    weir_bytes head = weir_bytes_of_text("head"), body = weir_bytes_of_block(weir_block_new(NULL, 8192));
    weir_composite composite = {0};
    const weir_bytes *pieces[] = {&head, &head, &body, &head};
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(weir_composite_append(&composite, pieces[i]), 0);
    assert_int_equal(composite.count, 3);
    assert_true(weir_bytes_equal_text(&composite.parts[0], "headhead"));
    assert_ptr_equal(composite.parts[1].data, body.data);
    weir_composite_skip(&composite, 8 + 8192);
    assert_false(weir_block_is_shared(body.block));
    weir_composite_release(&composite);
    weir_bytes_release(&body);
}

enum { MODEL_BYTES = 40000, PIECE_BYTES = 8192 };

struct model {
    struct random random;
    weir_composite composite;
    weir_bytes bytes; /* What the composite should hold, at the start of `array`. */
    uint8_t array[MODEL_BYTES + PIECE_BYTES];
    int refusals;
};

static void expect_content(const weir_composite *composite, weir_bytes expected)
{
    assert_int_equal(composite->len, expected.len);
    for (size_t i = 0; i < composite->count; i++) {
        weir_bytes next = weir_bytes_take(&expected, composite->parts[i].len);
        assert_true(next.len && weir_bytes_equal(&next, &composite->parts[i]));
    }
    assert_int_equal(expected.len, 0);
}

/* A call may run into the pool's cap, and must then have changed nothing. */
static bool succeeded(struct model *model, int err)
{
    assert_true(err == 0 || err == WEIR_ENOMEM);
    model->refusals += err != 0;
    return err == 0;
}

static void model_append(struct model *model, size_t len)
{
    weir_bytes piece = weir_bytes_of_block(weir_block_new(NULL, PIECE_BYTES));
    uint8_t *data = weir_block_data(piece.block);
    random_fill(&model->random, data, piece.len = len);
    if (model->bytes.len < MODEL_BYTES &&
        succeeded(model, weir_composite_append(&model->composite, &piece))) {
        memcpy(model->array + model->bytes.len, data, len);
        model->bytes.len += len;
    }
    weir_bytes_release(&piece);
}

static void model_skip(struct model *model, size_t len)
{
    len = MIN(len, model->bytes.len);
    memmove(model->array, model->array + len, model->bytes.len -= len);
}

/* Half the time, just before the end of a part. */
static size_t pick_offset(struct model *model)
{
    size_t offset = 0, parts = random_below(&model->random, model->composite.count + 1);
    if (random_below(&model->random, 2))
        return random_below(&model->random, model->bytes.len + 2);
    for (size_t i = 0; i < parts; i++)
        offset += model->composite.parts[i].len;
    return offset - MIN(offset, model->random.state % 5);
}

static void model_step(struct model *model)
{
    struct random *random = &model->random;
    weir_composite *composite = &model->composite, slice;
    size_t len = random_below(random, (size_t)PIECE_BYTES >> random_below(random, 12));
    size_t offset = pick_offset(model);
    weir_layout layout = len % 2 ? WEIR_VARINT : WEIR_BE64;
    weir_bytes expected = {0}, front, rest = model->bytes;
    int bounds = weir_bytes_slice(&model->bytes, offset, len, &expected);
    uint64_t got = 0, want = 0;
    uint8_t copy[PIECE_BYTES];

    switch (random_below(random, 12)) {
    case 0:
        weir_composite_skip(composite, len % 8 ? len : offset);
        model_skip(model, len % 8 ? len : offset);
        break;
    case 1:
        assert_int_equal(weir_composite_peek(composite, offset, len, copy), bounds);
        assert_true(weir_bytes_starts_with(&expected, copy, expected.len));
        break;
    case 2:
        if (bounds) {
            assert_int_equal(weir_composite_slice(composite, offset, len, &slice), bounds);
        } else if (succeeded(model, weir_composite_slice(composite, offset, len, &slice))) {
            expect_content(&slice, expected);
            weir_composite_release(&slice);
        }
        break;
    case 3:
        assert_int_equal(weir_composite_peek_uint(composite, offset, layout, &got),
                         weir_bytes_peek_uint(&rest, offset, layout, &want));
        assert_int_equal(got, want);
        assert_int_equal(weir_composite_read_uint(composite, layout, &got),
                         weir_bytes_read_uint(&rest, layout, &want));
        assert_int_equal(got, want);
        model_skip(model, model->bytes.len - rest.len);
        break;
    case 4:
        if (len > rest.len)
            assert_int_equal(weir_composite_join(composite, len, &front), WEIR_EBOUNDS);
        else if (succeeded(model, weir_composite_join(composite, len, &front)))
            assert_true(front.len == len && weir_bytes_starts_with(&rest, front.data, len));
        break;
    case 5:
    case 6:
        offset = random_below(random, rest.len + 2);
        assert_int_equal(weir_composite_find(composite, offset, expected.data, expected.len),
                         weir_bytes_find(&rest, offset, expected.data, expected.len));
        break;
    case 7:
        assert_int_equal(weir_composite_read(composite, len, copy), len > rest.len ? WEIR_EBOUNDS : 0);
        if (len <= rest.len) {
            assert_true(weir_bytes_starts_with(&rest, copy, len));
            model_skip(model, len);
        }
        break;
    default:
        model_append(model, random_below(random, 4) ? len : PIECE_BYTES / 2 + len / 2);
    }
    expect_content(composite, model->bytes);
}

static void it_acts_as_an_array_even_at_the_cap(void **unused)
{
    (void)unused;
    static struct model model;
    log_capture_start(WEIR_LOG_ERROR);
    for (uint64_t seed = 1; seed <= 2; seed++) {
        weir_pool *pool;
        assert_int_equal(weir_pool_new(&WEIR_POOL(.max_bytes = seed == 1 ? 0 : 16384), &pool, NULL), 0);
        model.random.state = seed;
        model.composite = weir_composite_in(pool);
        model.bytes = weir_bytes_of(model.array, 0);
        for (int step = 0; step < 5000; step++)
            model_step(&model);
        assert_int_equal(model.refusals > 0, seed == 2);
        weir_composite_release(&model.composite);
        weir_pool_stats stats = WEIR_POOL_STATS;
        weir_pool_get_stats(pool, &stats);
        assert_int_equal(stats.used_blocks, 0);
        weir_pool_release(pool);
    }
    log_capture_stop();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_pieces_are_referenced_and_small_ones_merge),
        cmocka_unit_test(it_acts_as_an_array_even_at_the_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
