/* grpc_fuzz.c: a gRPC server's call, whose answer must not depend on how its request is split. The input is a
 * setting, the length of a field's value, that value, and the body. */
#include "decoding.h"

#include <stdlib.h>
#include <weir/grpc.h>

static weir_grpc_health *health;

static int chat(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler chatter = WEIR_HANDLER(.read = chat);
    static const weir_grpc_method method = WEIR_GRPC_METHOD(.handler = &chatter);
    return weir_pipeline_add(
        channel, weir_grpc_server(&WEIR_GRPC_SERVER(.methods = &method, .count = 1, .health = health,
                                                    .max_message_bytes = 100000)));
}

static void record_writes(weir_embedded *embedded, weir_buf *record)
{
    for (weir_msg msg; weir_embedded_take_write(embedded, &msg); weir_msg_release(&msg)) {
        const weir_http_response *response = weir_msg_http_response(msg);
        const weir_http_fields *fields = response ? &response->fields : weir_msg_http_end(msg);
        const weir_bytes *parts, *code = fields ? weir_http_find(*fields, "grpc-status") : NULL;
        size_t count;
        if (code)
            decoding_record_frame(record, weir_msg_of_bytes(code));
        for (weir_msg_parts(msg, &parts, &count); count; count--)
            decoding_record_frame(record, weir_msg_of_bytes(parts++));
    }
}

static weir_buf answer(uint8_t setting, weir_bytes value, weir_bytes body, size_t step)
{
    static const char *const paths[] = {"/a.B/C", "/a.B/C", "/grpc.health.v1.Health/Check",
                                        "/grpc.health.v1.Health/Watch"};
    static const char *const names[] = {"grpc-timeout", "grpc-encoding", "grpc-accept-encoding",
                                        "content-type"};
    const weir_http_field fields[] = {{weir_bytes_of_text(names[setting / 4 % 4]), value},
                                      weir_http_field_of("content-type", "application/grpc"),
                                      weir_http_field_of("grpc-encoding", "gzip")};
    weir_embedded *embedded;
    weir_buf record = {0};
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = setup), &embedded, NULL))
        abort();
    weir_embedded_feed(embedded,
                       weir_msg_of(&weir_http_request_type,
                                   &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"),
                                                      .target = weir_bytes_of_text(paths[setting % 4]),
                                                      .fields = {fields, 3})));
    while (body.len) {
        weir_bytes piece = weir_bytes_take(&body, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
        record_writes(embedded, &record);
    }
    weir_embedded_feed(embedded, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
    record_writes(embedded, &record);
    weir_embedded_free(embedded);
    return record;
}

static void check_binary(weir_bytes value)
{
    weir_buf text = {0}, again = {0};
    weir_grpc_decode_binary(&value, &again);
    weir_buf_truncate(&again, 0);
    if (weir_grpc_encode_binary(&value, &text) || weir_grpc_decode_binary(&text.bytes, &again) ||
        !weir_bytes_equal(&value, &again.bytes))
        abort();
    weir_buf_release(&text);
    weir_buf_release(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!health && weir_grpc_health_new(&health))
        abort();
    weir_bytes input = weir_bytes_of(data, size);
    uint8_t setting = decoding_setting(&input);
    weir_bytes value = weir_bytes_take(&input, decoding_setting(&input) % 32);
    weir_buf whole = answer(setting, value, input, SIZE_MAX),
             split = answer(setting, value, input, 1 + setting / 16);
    if (!weir_bytes_equal(&whole.bytes, &split.bytes))
        abort();
    weir_buf_release(&whole);
    weir_buf_release(&split);
    check_binary(value);
    return 0;
}
