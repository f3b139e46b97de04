/* sum.c: see sum.h. */
#include "sum.h"

enum { MAX_NUMBERS = 1000, PATIENCE_MS = 30000 };

struct request {
    weir_bytes numbers;
};

static const weir_msg_type request_type = WEIR_MSG_TYPE(.name = "request");
static const weir_msg_type answer_type = WEIR_MSG_TYPE(.name = "answer", .plain_size = sizeof(int64_t));

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    weir_reader reader = weir_reader_of(input);
    if (weir_reader_uint(&reader, WEIR_BYTE) != 'S')
        return weir_ctx_fail(ctx, WEIR_EPROTO, "a request must begin with 'S'");
    size_t count = weir_reader_uint(&reader, WEIR_BE16);
    if (count > MAX_NUMBERS)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "a request of %zu numbers", count);
    struct request request = {weir_reader_bytes(&reader, 4 * count)};
    if (weir_reader_finish(&reader, input))
        return 0; /* Not all here yet, and nothing was consumed. */
    return weir_ctx_fire_read(ctx, weir_msg_of(&request_type, &request));
}

static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    return input->len ? weir_ctx_fail(ctx, WEIR_ETRUNCATED, "the last request") : 0;
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    const int64_t *answer = weir_msg_as(msg, &answer_type);
    if (!answer)
        return weir_ctx_write(ctx, msg);
    uint8_t wire[8];
    weir_number_store(wire, WEIR_BE64, (uint64_t)*answer);
    return weir_ctx_write_data(ctx, wire, sizeof wire);
}

static const weir_handler codec =
    WEIR_HANDLER(.name = "sum-codec", .decode = decode, .decode_last = decode_last, .write = encode);

static int add_up(weir_ctx *ctx, weir_msg msg)
{
    const struct request *request = weir_msg_as(msg, &request_type);
    weir_bytes numbers = request->numbers;
    int64_t sum = 0;
    for (int64_t number; weir_bytes_read_int(&numbers, WEIR_BE32, &number) == 0;)
        sum += number;
    return weir_ctx_write(ctx, weir_msg_of(&answer_type, &sum));
}

static const weir_handler adder = WEIR_HANDLER(.name = "adder", .read = add_up);

int sum_setup(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = PATIENCE_MS)),
                             weir_stage_of(&codec, NULL), weir_stage_of(&adder, arg));
}
