/* tables_test.c: tables that are shorter or longer than the library's. transports: none */
#include "support/test.h"

#include <weir/weir.h>
#ifdef WEIR_WITH_HTTP
#include <weir/http.h>
#include <weir/http/rules.h>
#endif

static int must_not_run(weir_ctx *ctx)
{
    fail_msg("a hook beyond the end of its table has run");
    return 0;
}

static void hooks_beyond_a_short_table_are_absent(void **unused)
{
    weir_executor *executor;
    assert_int_equal(weir_executor_new(NULL, &executor, NULL), 0);
    weir_handler old = WEIR_HANDLER(.read = weir_ctx_write, .flush = must_not_run, .close = must_not_run);
    old.struct_size = offsetof(weir_handler, flush);
    for (int blocks = 0; blocks < 2; blocks++) {
        weir_embedded *embedded;
        weir_buf output = {0};
        assert_int_equal(weir_embedded_new(NULL, &embedded, NULL), 0);
        weir_channel *channel = weir_embedded_channel(embedded);
        weir_stage stage = weir_stage_on(blocks ? executor : NULL, weir_stage_of(&old, NULL));
        assert_int_equal(weir_pipeline_add(channel, stage, stage), 0);
        assert_int_equal(weir_pipeline_remove(weir_pipeline_find_handler(channel, &old)), 0);
        weir_embedded_feed_data(embedded, "echo", 4);
        weir_channel_close(channel);
        weir_embedded_take_output(embedded, &output);
        assert_true(weir_bytes_equal_text(&output.bytes, "echo") && weir_embedded_output_ended(embedded));
        weir_buf_release(&output);
        weir_embedded_free(embedded);
    }
    weir_executor_free(executor);
}

static void a_table_without_a_sound_size_is_refused(void **unused)
{
    const size_t sizes[] = {0, sizeof(size_t), offsetof(weir_handler, close) + 1};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        weir_embedded *embedded;
        const weir_handler bad = {.struct_size = sizes[i]};
        assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &bad), &embedded, NULL), WEIR_EINVAL);
    }
}

#ifdef WEIR_WITH_HTTP
static int answer(weir_ctx *ctx, const weir_http_request *request, void *text)
{
    return weir_http_reply(ctx, 200, NULL, text);
}

static void longer_routes_work_unless_they_use_the_new_field(void **unused)
{
    struct {
        weir_http_route known;
        uint64_t next_field;
    } routes[] = {{WEIR_HTTP_ROUTE(.path = "/1", .answer = answer, .arg = "first")},
                  {WEIR_HTTP_ROUTE(.path = "/2", .answer = answer, .arg = "second")}};
    routes[0].known.struct_size = routes[1].known.struct_size = sizeof *routes;
    const weir_http_router_options options = WEIR_HTTP_ROUTER(.routes = &routes[0].known, .count = 2);
    weir_embedded *embedded;
    weir_buf output = {0};
    assert_int_equal(weir_embedded_new(NULL, &embedded, NULL), 0);
    weir_channel *channel = weir_embedded_channel(embedded);
    assert_int_equal(weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_http_router(&options)), 0);
    static const char request[] = "GET /2 HTTP/1.1\r\nHost: a\r\n\r\n";
    weir_embedded_feed_data(embedded, request, sizeof request - 1);
    weir_embedded_take_output(embedded, &output);
    assert_non_null(memmem(output.bytes.data, output.bytes.len, "second", 6));
    weir_buf_release(&output);

    routes[1].next_field = 1;
    assert_int_equal(weir_pipeline_add(channel, weir_http_router(&options)),
                     getenv("WEIR_GROWN") ? 0 : WEIR_EINVAL);
    weir_embedded_free(embedded);
}

static void an_outcome_may_be_shorter_than_the_librarys(void **unused)
{
    weir_embedded *embedded;
    assert_int_equal(weir_embedded_new(NULL, &embedded, NULL), 0);
    weir_http_outcome outcome = WEIR_HTTP_OUTCOME;
    outcome.struct_size = offsetof(weir_http_outcome, reserved);
    assert_int_equal(weir_http_get_outcome(weir_embedded_channel(embedded), &outcome), WEIR_ENOENT);
    outcome.struct_size--;
    assert_int_equal(weir_http_get_outcome(weir_embedded_channel(embedded), &outcome), WEIR_EINVAL);
    weir_embedded_free(embedded);
}

static int heads_sent;

static int count_head(weir_http_stream *stream, weir_http_fields fields, const weir_bytes *body, bool ends)
{
    heads_sent++;
    return 0;
}

static int send_request(weir_ctx *ctx)
{
    static const weir_http_framer framer = WEIR_HTTP_FRAMER(.send_head = count_head, .version = 20);
    weir_http_codec_options options;
    assert_int_equal(weir_http_codec_options_load(ctx, &options, sizeof options, NULL), 0);
    weir_http_stream stream = {.ctx = ctx, .framer = &framer, .options = &options, .is_client = true};
    return weir_http_stream_write(
        &stream,
        weir_msg_of(&weir_http_whole_request_type, &WEIR_HTTP_REQUEST(.authority = weir_bytes_of_text("a"))));
}

static void a_codec_outside_the_library_brings_its_own_framer(void **unused)
{
    static const weir_handler codec = WEIR_HANDLER(.added = send_request);
    weir_embedded *embedded;
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &codec), &embedded, NULL), 0);
    assert_int_equal(heads_sent, 1);
    weir_embedded_free(embedded);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_beyond_a_short_table_are_absent),
        cmocka_unit_test(a_table_without_a_sound_size_is_refused),
#ifdef WEIR_WITH_HTTP
        cmocka_unit_test(longer_routes_work_unless_they_use_the_new_field),
        cmocka_unit_test(an_outcome_may_be_shorter_than_the_librarys),
        cmocka_unit_test(a_codec_outside_the_library_brings_its_own_framer),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
