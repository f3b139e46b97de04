/* http_codec_fuzz.c: both HTTP/1 codecs and the decompressor. However the input is split, the same messages
 * must be read and the same bytes written. The first byte picks the role and limits; the second, a split. */
#include <stdlib.h>
#include <weir/http.h>

enum { CLIENT = 1, SMALL_LIMITS = 2, INFLATES = 4, METHOD_SHIFT = 3 };

struct run {
    uint8_t mode;
    weir_buf journal;
    size_t
        before_body; /* Inflating drops the piece in which it meets a fault, and pieces follow the split. */
};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void note(struct run *run, weir_bytes text)
{
    weir_buf_append(&run->journal, text.data, text.len);
    weir_buf_append(&run->journal, "\n", 1);
}

static void note_fields(struct run *run, weir_http_fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        require(weir_http_is_token(&fields.items[i].name) &&
                weir_http_is_field_value(&fields.items[i].value));
        note(run, fields.items[i].name);
        note(run, fields.items[i].value);
    }
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct run *run = weir_ctx_arg(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    if (weir_msg_bytes(msg))
        return weir_buf_append(&run->journal, weir_msg_bytes(msg)->data, weir_msg_bytes(msg)->len);
    if (request) {
        note(run, request->method);
        note(run, request->target);
        note(run, request->authority);
    } else if (response) {
        weir_buf_printf(&run->journal, "%d", response->status);
        note(run, response->reason);
    }
    note_fields(run, request ? request->fields : response ? response->fields : *weir_msg_http_end(msg));
    run->before_body = run->journal.bytes.len;
    if (!weir_msg_http_end(msg) || (run->mode & CLIENT))
        return 0;
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = *weir_msg_http_end(msg)));
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct run *run = weir_ctx_arg(ctx);
    if (run->mode & INFLATES)
        weir_buf_truncate(&run->journal, run->before_body);
    weir_buf_printf(&run->journal, "error %d", error->code);
    return weir_ctx_close(ctx);
}

static int set_up(weir_channel *channel, void *arg)
{
    static const weir_handler journal = WEIR_HANDLER(.read = read_message, .error = note_error);
    struct run *run = arg;
    size_t limit = run->mode & SMALL_LIMITS ? 48 : 0;
    weir_http_codec_options options =
        WEIR_HTTP_CODEC(.max_line_bytes = limit, .max_header_bytes = limit, .max_trailer_bytes = limit);
    int err = weir_pipeline_add(channel, run->mode & CLIENT ? weir_http_client_codec(&options)
                                                            : weir_http_server_codec(&options));
    if (!err && (run->mode & INFLATES))
        err = weir_pipeline_add(channel, weir_http_decompressor(NULL));
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&journal, run));
}

static void send_requests(weir_channel *channel, unsigned choice)
{
    static const char *const methods[] = {"GET", "HEAD", "CONNECT", "POST"};
    weir_http_field upgrade = weir_http_field_of("Upgrade", "x");
    for (; choice; choice /= 4) {
        weir_http_request request =
            WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(methods[choice % 4]),
                              .authority = weir_bytes_of_text("h"), .fields = {&upgrade, choice % 2});
        require(!weir_channel_write(channel, weir_msg_of(&weir_http_whole_request_type, &request)));
    }
}

static weir_buf play(uint8_t mode, weir_bytes input, size_t step)
{
    struct run run = {.mode = mode};
    weir_embedded *embedded;
    require(!weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .arg = &run), &embedded, NULL));
    if (mode & CLIENT)
        send_requests(weir_embedded_channel(embedded), mode >> METHOD_SHIFT);
    while (input.len) {
        weir_bytes read = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&read));
    }
    weir_embedded_end_input(embedded);
    require(weir_embedded_output_ended(embedded));
    require(!weir_embedded_take_output(embedded, &run.journal));
    weir_embedded_free(embedded);
    return run.journal;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    weir_bytes input = weir_bytes_of(data + 2, size - 2);
    weir_buf whole = play(data[0], input, SIZE_MAX), split = play(data[0], input, data[1] % 32 + 1U);
    require(weir_bytes_equal(&whole.bytes, &split.bytes));
    weir_buf_release(&whole);
    weir_buf_release(&split);
    return 0;
}
