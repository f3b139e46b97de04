/* server_test.c: a server's call as HTTP sees it, with what no good client sends, on the virtual clock.
 * transports: none */
#include "support/rig.h"

#include <weir/grpc.h>

#define feed(rig, literal) weir_embedded_feed_data(rig, literal, sizeof(literal) - 1)
/* "aaaaaaaaaaaaaaaaaaaa" */
#define GZIP_OF_20 "\x1f\x8b\x08\0\0\0\0\0\2\3\x4b\x4c\xc4\4\0\xce\x8b\x6f\x26\x14\0\0\0"

static weir_grpc_health *health;

static int echo(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg)
{
    return weir_grpc_reply(ctx, request);
}

static weir_embedded *begin_call(const char *path, const char *name, const char *value, size_t max_bytes)
{
    static const weir_handler passer = WEIR_HANDLER(.name = "passer");
    static const weir_grpc_method methods[] = {WEIR_GRPC_METHOD(.path = "/unary", .answer = echo),
                                               WEIR_GRPC_METHOD(.path = "/stream", .handler = &passer)};
    weir_embedded *rig = rig_new(weir_grpc_server(
        &WEIR_GRPC_SERVER(.methods = methods, .count = 2, .health = health, .max_message_bytes = max_bytes)));
    const weir_http_field fields[] = {weir_http_field_of(name, value),
                                      weir_http_field_of("content-type", "application/grpc+proto")};
    weir_embedded_feed(
        rig, weir_msg_of(&weir_http_request_type,
                         &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"),
                                            .target = weir_bytes_of_text(path), .fields = {fields, 2})));
    return rig;
}

static void end_request(weir_embedded *rig)
{
    weir_embedded_feed(rig, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
}

/* Takes what was written. Returns the grpc-status, an HTTP status other than 200, or -1. */
static int take_outcome(weir_embedded *rig, weir_buf *body)
{
    int outcome = -1;
    for (weir_msg msg; weir_embedded_take_write(rig, &msg); weir_msg_release(&msg)) {
        const weir_http_response *response = weir_msg_http_response(msg);
        const weir_http_fields *fields = response ? &response->fields : weir_msg_http_end(msg);
        const weir_bytes *parts, *code = fields ? weir_http_find(*fields, "grpc-status") : NULL;
        size_t count;
        if (code)
            outcome = code->len == 1 ? code->data[0] - '0' : 10 + code->data[1] - '0';
        if (response && response->status > 200)
            outcome = response->status;
        for (weir_msg_parts(msg, &parts, &count); count && body; count--, parts++)
            weir_buf_append(body, parts->data, parts->len);
    }
    return outcome;
}

static void each_fault_gets_its_status_however_it_is_split(void **unused)
{
#define BODY(literal)                                                                                        \
    {                                                                                                        \
        (const uint8_t *)(literal), sizeof(literal) - 1, NULL                                                \
    }
    static const struct {
        const char *name, *value;
        weir_bytes body;
        int outcome;
        size_t max_bytes;
    } cases[] = {
        {"a", "b", BODY("\0\0\0\0\2hi"), WEIR_GRPC_OK, 2},
        {"a", "b", BODY("\0\0\0\0\3"), WEIR_GRPC_RESOURCE_EXHAUSTED, 2},
        {"a", "b", BODY("\0\xff\xff\xff\xff"), WEIR_GRPC_RESOURCE_EXHAUSTED},
        {"a", "b", BODY(""), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\0\0\0\0\0\0\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\0\0\0\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\0\0\0\0\2h"), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\2\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\1\0\0\0\x17" GZIP_OF_20), WEIR_GRPC_INTERNAL},
        {"a", "b", BODY("\1\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"grpc-encoding", "snappy", BODY("\1\0\0\0\0"), WEIR_GRPC_UNIMPLEMENTED},
        {"grpc-encoding", "GZIP", BODY("\1\0\0\0\x17" GZIP_OF_20), WEIR_GRPC_OK},
        {"grpc-encoding", "gzip", BODY("\1\0\0\0\x18" GZIP_OF_20 "x"), WEIR_GRPC_INTERNAL},
        {"grpc-encoding", "gzip", BODY("\1\0\0\0\x16" GZIP_OF_20), WEIR_GRPC_INTERNAL},
        {"grpc-encoding", "gzip", BODY("\1\0\0\0\3bad"), WEIR_GRPC_INTERNAL},
        {"grpc-encoding", "snappy", BODY("\1\0\0\0\1x"), WEIR_GRPC_UNIMPLEMENTED},
        {"grpc-encoding", "snappy", BODY("\0\0\0\0\1x"), WEIR_GRPC_OK},
        {"grpc-timeout", "1s", BODY("\0\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"grpc-timeout", "123456789m", BODY("\0\0\0\0\0"), WEIR_GRPC_INTERNAL},
        {"grpc-timeout", "0n", BODY("\0\0\0\0\0"), WEIR_GRPC_DEADLINE_EXCEEDED},
        {"content-type", "application/grpc-web", BODY("\0\0\0\0\0"), 415},
    };
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        weir_embedded *rig =
            begin_call("/unary", cases[i / 2].name, cases[i / 2].value, cases[i / 2].max_bytes);
        for (weir_bytes rest = cases[i / 2].body; rest.len;) {
            weir_bytes piece = weir_bytes_take(&rest, i % 2 ? 1 : SIZE_MAX);
            weir_embedded_feed(rig, weir_msg_of_bytes(&piece));
        }
        end_request(rig);
        int outcome = take_outcome(rig, NULL);
        if (outcome != cases[i / 2].outcome)
            fail_msg("row %zu ended with %d", i / 2, outcome);
        rig_free(rig);
    }
}

static void expect_read(weir_embedded *rig, const weir_msg_type *type, const char *text)
{
    weir_msg msg;
    assert_true(weir_embedded_take_read(rig, &msg));
    assert_ptr_equal(msg.type, type);
    assert_true(!text || weir_bytes_equal_text(msg.value, text));
    weir_msg_release(&msg);
}

static void a_call_ends_at_its_deadline_in_any_unit(void **unused)
{
    static const struct {
        const char *text;
        uint64_t ms;
    } cases[] = {{"1n", 1}, {"1001u", 2}, {"250m", 250}, {"3S", 3000}, {"2M", 120000}, {"1H", 3600000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_embedded *rig = begin_call("/stream", "grpc-timeout", cases[i].text, 0);
        weir_msg msg;
        assert_true(weir_embedded_take_read(rig, &msg));
        assert_int_equal(weir_msg_grpc_head(msg)->timeout_ms, cases[i].ms);
        assert_true(weir_bytes_equal_text(&weir_msg_grpc_head(msg)->method, "/stream"));
        weir_msg_release(&msg);
        weir_embedded_advance(rig, cases[i].ms - 1);
        assert_int_equal(take_outcome(rig, NULL), -1);
        weir_embedded_advance(rig, 1);
        assert_int_equal(take_outcome(rig, NULL), WEIR_GRPC_DEADLINE_EXCEEDED);
        assert_false(rig_is_open(rig));
        rig_free(rig);
    }
}

static int pause_after_each(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_pause(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static void a_pause_holds_later_messages_and_the_end(void **unused)
{
    static const weir_handler pauser = WEIR_HANDLER(.name = "pauser", .read = pause_after_each);
    weir_embedded *rig = begin_call("/stream", "grpc-encoding", "gzip", 0);
    expect_read(rig, &weir_grpc_head_type, NULL);
    weir_pipeline_add(weir_embedded_channel(rig), weir_stage_of(&pauser, NULL));
    feed(rig, "\0\0\0\0\1x\1\0\0\0\x17" GZIP_OF_20 "\0\0\0\0\0");
    end_request(rig);
    static const char *const messages[] = {"x", "aaaaaaaaaaaaaaaaaaaa", ""};
    for (size_t i = 0; i < 3; i++) {
        expect_read(rig, &weir_bytes_type, messages[i]);
        assert_int_equal(rig_take_reads(rig, NULL), 0);
        weir_ctx_resume(rig_ctx(rig, "pauser"));
    }
    expect_read(rig, &weir_grpc_status_type, NULL);
    weir_channel_close(weir_embedded_channel(rig));
    assert_int_equal(take_outcome(rig, NULL), WEIR_GRPC_UNAVAILABLE);
    rig_free(rig);
}

static void a_watcher_hears_each_change_and_the_drain(void **unused)
{
    weir_buf heard = {0};
    weir_embedded *rig = begin_call("/grpc.health.v1.Health/Watch", "a", "b", 0);
    feed(rig, "\0\0\0\0\5\x10\7\n\1s");
    end_request(rig);
    static const bool changes[] = {true, true, false, true};
    for (size_t i = 0; i < sizeof changes; i++) {
        weir_grpc_health_set(health, "other", !changes[i]);
        weir_grpc_health_set(health, "s", changes[i]);
        assert_int_equal(take_outcome(rig, &heard), -1);
    }
    weir_channel_fire_event(weir_embedded_channel(rig), weir_msg_of(&weir_drain_event, NULL));
    assert_int_equal(take_outcome(rig, &heard), WEIR_GRPC_UNAVAILABLE);
    assert_true(
        weir_bytes_equal(&heard.bytes, &(weir_bytes)BODY("\0\0\0\0\2\x08\3\0\0\0\0\2\x08\1\0\0\0\0\2\x08\2"
                                                         "\0\0\0\0\2\x08\1\0\0\0\0\2\x08\2")));
    weir_buf_release(&heard);
    rig_free(rig);
}

static void binary_metadata_is_base64_with_or_without_padding(void **unused)
{
    static const char *const cases[][2] = {{"", ""}, {"Zg==", "f"}, {"Zm8", "fo"}, {"Zm9v", "foo"},
                                           {"Z"},    {"Zg=a"},      {"Z!"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_buf value = {0};
        const weir_bytes text = weir_bytes_of_text(cases[i][0]);
        assert_int_equal(weir_grpc_decode_binary(&text, &value), cases[i][1] ? 0 : WEIR_EINVAL);
        assert_true(weir_bytes_equal_text(&value.bytes, cases[i][1] ? cases[i][1] : ""));
        weir_buf_release(&value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_gets_its_status_however_it_is_split),
        cmocka_unit_test(a_call_ends_at_its_deadline_in_any_unit),
        cmocka_unit_test(a_pause_holds_later_messages_and_the_end),
        cmocka_unit_test(a_watcher_hears_each_change_and_the_drain),
        cmocka_unit_test(binary_metadata_is_base64_with_or_without_padding),
    };
    if (weir_grpc_health_new(&health))
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    weir_grpc_health_free(health);
    return failures;
}
