/* Heads through the compression, and past its short cuts. transports: none */
#include "http2/wire.h"
#include "support/random.h"

#include <nghttp2/nghttp2.h>
#include <stdio.h>

/* Heads that repeat take a short cut past the compressor, which must notice every difference. */
static void like_heads_keep_their_differences(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    for (unsigned i = 0; i < 600; i++) {
        char frames[64], value[16], expected[128];
        snprintf(frames, sizeof frames, "%sHEADERS 5 %u GET", i % 97 ? "" : "SETTINGS 0 0 x0001 #200; ",
                 2 * i + 1);
        wire.opened = 0;
        wire_say(frames);
        wire_heard();
        snprintf(value, sizeof value, "%u", i / 5 % 9);
        weir_http_field fields[] = {weir_http_field_of(i / 7 % 2 ? "A-Long-Name^" : "a-long-name~", value),
                                    weir_http_field_of("c", "d")};
        int status = i / 11 % 2 ? 200 : 404;
        MUST(weir_http_respond(FIRST,
                               &WEIR_HTTP_RESPONSE(.status = status, .fields = {fields, 1 + i / 13 % 2})));
        snprintf(expected, sizeof expected, "HEADERS 5 %u :status=%d %s=%s%s content-length=0", 2 * i + 1,
                 status, i / 7 % 2 ? "a-long-name^" : "a-long-name~", value, i / 13 % 2 ? " c=d" : "");
        assert_heard(expected);
    }
}

/* A head points into the table, which the same head may then empty. */
static void fields_outlast_the_table_entries_they_came_from(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET x410168 x4001610162");
    wire_journal();
    wire_say("HEADERS 5 3 GET xbf xbe x4001637f801f *4095; HEADERS 5 5 GET x4001410162; HEADERS 5 7 GET xbe");
    assert_journal("1: GET h/ a=b c=*4095; 1: end");
    assert_heard("HEADERS 5 5 :status=400 content-length=0; RST 0 5 #1; HEADERS 5 7 :status=400 "
                 "content-length=0; RST 0 7 #1");
    wire_say("HEADERS 5 9 GET x4001610162; HEADERS 5 11 GET xbe x20");
    assert_heard("GOAWAY 0 0 #9 #9");
}

static nghttp2_nv sent_field;

static int compare_field(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request)
        return 0;
    const weir_bytes *value = weir_http_find(request->fields, (const char *)sent_field.name);
    assert_true(value && weir_bytes_equal(value, &(weir_bytes){sent_field.value, sent_field.valuelen, NULL}));
    sent_field.name = NULL;
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE());
}

/* Short literals are read without nghttp2, and must come to what it wrote. */
static void any_literal_is_read_as_nghttp2_wrote_it(void **unused)
{
    struct random random = {1};
    nghttp2_hd_deflater *deflater;
    MUST(nghttp2_hd_deflate_new(&deflater, 4096));
    wire_open_server(WEIR_HTTP2(), "");
    wire.on_read = compare_field;
    for (unsigned id = 1; id < 4000; id += 2) {
        uint8_t value[260],
            frame[1024] = {[3] = 1, 5, [7] = (uint8_t)(id >> 8), (uint8_t)id, 0x82, 0x86, 0x84};
        size_t len = random_below(&random, id % 16 == 1 ? sizeof value : 24);
        for (size_t i = 0; i < len; i++)
            value[i] = random_below(&random, 6)
                           ? (uint8_t) "0e/ z"[i % 2 && i + 1 < len ? random_below(&random, 5) : 0]
                           : (uint8_t)('!' + random_below(&random, '~' - ' '));
        const char *name = id % 3 ? "etag" : "user-agent";
        sent_field = (nghttp2_nv){(uint8_t *)(uintptr_t)name, value, strlen(name), len,
                                  id % 5 ? NGHTTP2_NV_FLAG_NONE : NGHTTP2_NV_FLAG_NO_INDEX};
        size_t payload = 3 + (size_t)nghttp2_hd_deflate_hd(deflater, frame + 12, 1000, &sent_field, 1);
        weir_number_store(frame, WEIR_BE24, payload);
        MUST(weir_embedded_feed_data(wire.embedded, frame, 9 + payload));
        assert_null(sent_field.name);
        wire_heard();
    }
    nghttp2_hd_deflate_del(deflater);
}

static void large_heads_in_both_directions(void **unused)
{
    char frames[4096];
    char *p = stpcpy(frames, "HEADERS 1 1 GET a=*16000; CONTINUATION 0 1 b=*16000; CONTINUATION 4 1");
    for (int i = 0; i < 300; i++)
        p += sprintf(p, " c=%d", i);
    wire_open_server(WEIR_HTTP2(), "");
    wire_say(frames);
    const char *journal = wire_journal();
    assert_non_null(strstr(journal, "0: GET / a=*16000 b=*16000 c=0 c=1 "));
    assert_non_null(strstr(journal, " c=299; 0: end"));
    static char filler[40000];
    memset(filler, '~', sizeof filler);
    weir_http_field field = {weir_bytes_of_text("a"), weir_bytes_of(filler, 40000)};
    MUST(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.status = 204, .fields = {&field, 1})));
    assert_heard("HEADERS 1 1; CONTINUATION 0 1; CONTINUATION 4 1 :status=204 a=*40000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_heads_keep_their_differences),
        cmocka_unit_test(fields_outlast_the_table_entries_they_came_from),
        cmocka_unit_test(any_literal_is_read_as_nghttp2_wrote_it),
        cmocka_unit_test(large_heads_in_both_directions),
    };
    return cmocka_run_group_tests(tests, NULL, wire_close);
}
