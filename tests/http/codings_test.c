/* zstd and Brotli beside gzip: the choice, the types, round trips, bad bodies and a shortage of memory.
 *
 * transports: none
 */
#include "http/wire.h"
#include "support/rig.h"

#include <stdio.h>

static const char *const codings[] = {"gzip", "zstd", "br"};
static const weir_http_compressor_options all =
    WEIR_TABLE(weir_http_compressor_options, .zstd = true, .brotli = true);
static char text[300000];
static long allocations_left = -1;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (!size) {
        free(memory);
        return NULL;
    }
    return allocations_left >= 0 && allocations_left-- == 0 ? NULL : realloc(memory, size);
}

static weir_embedded *open_server(const weir_http_compressor_options *options, const char *accepted)
{
    weir_embedded *rig = rig_new(weir_http_compressor(options));
    weir_http_field field = weir_http_field_of("Accept-Encoding", accepted);
    MUST(weir_embedded_feed(rig,
                            weir_msg_of(&weir_http_request_type, &WEIR_HTTP_REQUEST(.fields = {&field, 1}))));
    return rig;
}

static int respond(weir_embedded *rig, const char *type, size_t len)
{
    weir_http_field field = weir_http_field_of("Content-Type", type);
    return weir_channel_write(
        weir_embedded_channel(rig),
        weir_msg_of(&weir_http_whole_response_type,
                    &WEIR_HTTP_RESPONSE(.fields = {&field, 1}, .body = weir_bytes_of(text, len))));
}

/* Returns the response's coding, or "". Its body goes to `body`, unless that is NULL. */
static const char *compress(const weir_http_compressor_options *options, const char *accepted,
                            const char *type, size_t len, weir_buf *body)
{
    static char coding[16];
    weir_embedded *rig = open_server(options, accepted);
    MUST(respond(rig, type, len));
    weir_msg msg;
    assert_true(weir_embedded_take_write(rig, &msg));
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_bytes *name = weir_http_find(response->fields, "content-encoding");
    snprintf(coding, sizeof coding, "%.*s", name ? (int)name->len : 0, name ? (const char *)name->data : "");
    if (body)
        MUST(weir_buf_append(body, response->body.data, response->body.len));
    weir_msg_release(&msg);
    weir_embedded_free(rig);
    return coding;
}

/* Returns the error, or 0 once the end has come. */
static int decompress(const weir_http_decompressor_options *options, const char *coding, weir_bytes body,
                      size_t step, weir_buf *plain)
{
    weir_embedded *rig = rig_new(weir_http_decompressor(options));
    weir_http_field field = weir_http_field_of("Content-Encoding", coding);
    MUST(weir_embedded_feed(rig, weir_msg_of(&weir_http_response_type,
                                             &WEIR_HTTP_RESPONSE(.status = 200, .fields = {&field, 1}))));
    while (body.len) {
        weir_bytes piece = weir_bytes_take(&body, step);
        weir_embedded_feed(rig, weir_msg_of_bytes(&piece));
    }
    weir_embedded_feed(rig, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
    bool has_ended = false;
    weir_buf_release(plain);
    for (weir_msg msg; weir_embedded_take_read(rig, &msg); weir_msg_release(&msg)) {
        has_ended |= weir_msg_http_end(msg) != NULL;
        if (weir_msg_bytes(msg))
            MUST(weir_buf_append_bytes(plain, weir_msg_bytes(msg)));
    }
    int err = weir_embedded_take_error(rig, NULL);
    assert_true(has_ended == !err);
    weir_embedded_free(rig);
    return err;
}

static void the_request_chooses_among_what_is_offered(void **unused)
{
    assert_true(weir_http_has_coding("GZIP") && !weir_http_has_coding("lzma"));
    assert_string_equal(compress(NULL, "zstd, br, gzip;q=0.1", "text/plain", 999, NULL), "gzip");
    assert_string_equal(compress(NULL, "zstd, br", "text/plain", 999, NULL), "");
    if (!weir_http_has_coding("zstd") || !weir_http_has_coding("br"))
        skip();
    static const char *const cases[][2] = {{"gzip, deflate, br, zstd", "zstd"},
                                           {"gzip, deflate, br", "br"},
                                           {"zstd;q=0.5, GZIP", "gzip"},
                                           {"*, zstd;q=0", "br"},
                                           {"br;q=0, deflate", ""},
                                           {"", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(compress(&all, cases[i][0], "text/plain", 999, NULL), cases[i][1]);
}

static void the_first_type_that_matches_decides(void **unused)
{
    static const struct {
        const char *types, *type;
        bool compresses;
    } cases[] = {
        {NULL, "Image/SVG+XML ; charset=utf-8", true},
        {NULL, "application/json", true},
        {NULL, "application/notjson", false},
        {NULL, "application/wasm", false},
        {NULL, "", false},
        {"application/wasm", "application/WASM", true},
        {"application/wasm", "application/wasm2", false},
        {"application/wasm", "text/plain", false},
        {"!text/csv, text/*", "text/csv;header=present", false},
        {"!text/csv, text/*", "text/css", true},
        {"!image/*,*/*", "font/ttf", true},
        {"*/*+json", "application/ld+json", true},
        {"ab*ba", "aba", false},
        {"", "text/plain", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (!*compress(&WEIR_HTTP_COMPRESSOR(.types = cases[i].types), "gzip", cases[i].type, 999, NULL) ==
            cases[i].compresses)
            fail_msg("case %zu: %s", i, cases[i].type);
}

static void bodies_come_back_at_every_level_and_split(void **unused)
{
    const weir_http_decompressor_options *options = &WEIR_HTTP_DECOMPRESSOR(.zstd = true, .brotli = true);
    /* Among them, some that end just as a piece of output fills. */
    static const size_t lengths[] = {256, 16383, 16384, 16385, 32768, 65536, 131072, 131073, sizeof text};
    weir_buf body = {0}, plain = {0};
    for (size_t c = 0; c < COUNT_OF(codings); c++) {
        for (size_t i = 0; i < COUNT_OF(lengths) && weir_http_has_coding(codings[c]); i++) {
            assert_string_equal(
                compress(&WEIR_HTTP_COMPRESSOR(.level = (int)i + 1, .zstd = true, .brotli = true), codings[c],
                         "text/plain", lengths[i], &body),
                codings[c]);
            assert_true(body.bytes.len < lengths[i] / 2);
            for (size_t step = i < 3 ? 1 : 1000; step <= 1000000; step *= 1000) {
                MUST(decompress(options, codings[c], body.bytes, step, &plain));
                assert_int_equal(plain.bytes.len, lengths[i]);
                assert_memory_equal(plain.bytes.data, text, lengths[i]);
            }
            weir_buf_release(&body);
        }
    }
    weir_buf_release(&plain);
}

static void bad_bodies_are_errors_and_unasked_codings_pass(void **unused)
{
    const weir_http_decompressor_options *options =
        &WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = 50000, .zstd = true, .brotli = true);
    weir_buf body = {0}, plain = {0};
    for (size_t c = 1; c < COUNT_OF(codings); c++) {
        if (!weir_http_has_coding(codings[c]))
            continue;
        compress(&all, codings[c], "text/plain", 50000, &body);
        MUST(decompress(options, codings[c], body.bytes, SIZE_MAX, &plain));
        MUST(decompress(NULL, codings[c], body.bytes, SIZE_MAX, &plain));
        assert_true(weir_bytes_equal(&plain.bytes, &body.bytes));
        weir_bytes cut = weir_bytes_of(body.bytes.data, body.bytes.len - 1);
        assert_int_equal(decompress(options, codings[c], cut, SIZE_MAX, &plain), WEIR_ETRUNCATED);
        MUST(weir_buf_append_text(&body, "some more bytes"));
        assert_int_equal(decompress(options, codings[c], body.bytes, SIZE_MAX, &plain), WEIR_EPROTO);
        weir_buf_release(&body);
        compress(&all, codings[c], "text/plain", 50001, &body);
        assert_int_equal(decompress(options, codings[c], body.bytes, SIZE_MAX, &plain), WEIR_ETOOLONG);
        weir_buf_release(&body);
    }
    /* An empty frame that states a window of 16 MiB, and one of 8 MiB. */
    if (weir_http_has_coding("zstd")) {
        assert_int_equal(
            decompress(options, "zstd", (weir_bytes)TEXT("\x28\xb5\x2f\xfd\0\x70\1\0\0"), 1, &plain),
            WEIR_EPROTO);
        MUST(decompress(options, "zstd", (weir_bytes)TEXT("\x28\xb5\x2f\xfd\0\x68\1\0\0"), 1, &plain));
    }
    weir_buf_release(&plain);
}

/* Left to itself, Brotli's encoder would end the process. */
static void any_allocation_of_an_encoder_may_fail(void **unused)
{
    for (size_t c = 0; c < COUNT_OF(codings); c++) {
        long failures = 0;
        for (bool has_failed = weir_http_has_coding(codings[c]); has_failed; failures++) {
            weir_embedded *rig = open_server(&all, codings[c]);
            allocations_left = failures;
            int err = respond(rig, "text/plain", 20000);
            has_failed = allocations_left < 0;
            allocations_left = -1;
            assert_int_equal(err, has_failed ? WEIR_ENOMEM : 0);
            weir_embedded_free(rig);
        }
        assert_true(failures > 10 || strcmp(codings[c], "br") != 0 || !weir_http_has_coding("br"));
    }
}

int main(void)
{
    weir_set_allocator(allocate, NULL);
    for (size_t len = 0, line = 0; len < sizeof text; line++)
        len += (size_t)snprintf(text + len, sizeof text - len, "this is line %zu of a text\n",
                                line * line % 1009);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_request_chooses_among_what_is_offered),
        cmocka_unit_test(the_first_type_that_matches_decides),
        cmocka_unit_test(bodies_come_back_at_every_level_and_split),
        cmocka_unit_test(bad_bodies_are_errors_and_unasked_codings_pass),
        cmocka_unit_test(any_allocation_of_an_encoder_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
