/* resp_fuzz.c: weir-redis's codecs. No split changes what either reads, and a value that is read, kept and
 * written again is then read the same. */
#include "decoding.h"

#include <stdlib.h>
#include <weir/redis.h>

/* Writing turns the control characters of a line into spaces, so they are recorded as such. */
static void record_value(weir_buf *record, weir_redis_value value)
{
    bool is_binary = value.kind == WEIR_REDIS_STRING || value.kind == WEIR_REDIS_VERBATIM;
    weir_buf_printf(record, "%c%zu,%lld,", value.kind, value.count, (long long)value.integer);
    for (size_t i = 0; !value.count && i < value.text.len; i++)
        weir_buf_write_uint(record, WEIR_BYTE,
                            is_binary || (value.text.data[i] >= ' ' && value.text.data[i] != 0x7f)
                                ? value.text.data[i]
                                : ' ');
    for (weir_redis_value item; weir_redis_take(&value, &item);)
        record_value(record, item);
}

static void record_message(weir_buf *record, weir_msg msg)
{
    record_value(record, *weir_msg_redis(msg));
}

static int add_codec(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_redis_client_codec(NULL));
}

static void check_round_trip(weir_bytes input)
{
    weir_embedded *first, *second;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = add_codec), &first, NULL) ||
        weir_embedded_new(&WEIR_EMBEDDED(.setup = add_codec), &second, NULL))
        abort();
    weir_embedded_feed(first, weir_msg_of_bytes(&input));
    for (weir_msg msg, again; weir_embedded_take_read(first, &msg); weir_msg_release(&msg)) {
        weir_buf wire = {0}, before = {0}, after = {0};
        if (weir_channel_write(weir_embedded_channel(second), msg) ||
            weir_embedded_take_output(second, &wire) ||
            weir_embedded_feed(second, weir_msg_of_bytes(&wire.bytes)) ||
            !weir_embedded_take_read(second, &again))
            abort();
        record_message(&before, msg);
        record_message(&after, again);
        if (!weir_bytes_equal(&before.bytes, &after.bytes))
            abort();
        weir_msg_release(&again);
        weir_buf_release(&wire);
        weir_buf_release(&before);
        weir_buf_release(&after);
    }
    weir_embedded_free(first);
    weir_embedded_free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    const weir_redis_codec_options small = WEIR_REDIS_CODEC(.max_value_bytes = 200);
    decoding_check(weir_redis_server_codec(&small), input, record_message);
    decoding_check(weir_redis_client_codec(&small), input, record_message);
    decoding_setting(&input);
    check_round_trip(weir_bytes_take(&input, 60000));
    return 0;
}
