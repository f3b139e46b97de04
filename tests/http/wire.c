/* wire.c: see wire.h. */
#include "http/wire.h"

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data

struct wire wire;
static weir_buf last_text;

static void note_fields(weir_http_fields fields)
{
    for (const weir_http_field *field = fields.items; fields.count--; field++)
        if ((field->name.data[0] | 0x20) == 'x')
            weir_buf_printf(&wire.journal, " %.*s=%.*s", SPELL(field->name), SPELL(field->value));
}

static void set_in_piece(bool in_piece)
{
    if (in_piece != wire.in_piece)
        weir_buf_append_text(&wire.journal, in_piece ? "[" : "]");
    wire.in_piece = in_piece;
}

static int note_message(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_is_whole(msg)) {
        weir_buf_append_text(&wire.journal, "whole ");
        return weir_http_split(ctx, msg, note_message);
    }
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    set_in_piece(weir_msg_bytes(msg));
    if (request) {
        weir_buf_printf(&wire.journal, "%.*s %.*s@%.*s", SPELL(request->method), SPELL(request->target),
                        SPELL(request->authority));
        note_fields(request->fields);
    } else if (response) {
        weir_buf_printf(&wire.journal, "(%d %.*s)", response->status, SPELL(response->reason));
        note_fields(response->fields);
    } else if (weir_msg_bytes(msg)) {
        weir_buf_append(&wire.journal, weir_msg_bytes(msg)->data, weir_msg_bytes(msg)->len);
    } else {
        note_fields(*weir_msg_http_end(msg));
        weir_buf_append_text(&wire.journal, ";");
        return wire.answers ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 200)) : 0;
    }
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    set_in_piece(false);
    weir_buf_printf(&wire.journal, "!%s", weir_strerror(error->code));
    return weir_ctx_close(ctx);
}

void wire_open_all(const weir_stage *stages, size_t count)
{
    static const weir_handler journal =
        WEIR_HANDLER(.name = "journal", .read = note_message, .error = note_error);
    wire_close(NULL);
    assert_int_equal(weir_embedded_new(NULL, &wire.embedded, NULL), 0);
    wire.channel = weir_embedded_channel(wire.embedded);
    assert_int_equal(weir_pipeline_add_all(wire.channel, stages, count), 0);
    assert_int_equal(weir_pipeline_add(wire.channel, weir_stage_of(&journal, NULL)), 0);
    wire.ctx = weir_pipeline_find_handler(wire.channel, &journal);
}

int wire_close(void **state)
{
    weir_embedded_free(wire.embedded);
    weir_buf_release(&wire.journal);
    weir_buf_release(&wire.output);
    weir_buf_release(&last_text);
    wire = (struct wire){0};
    return 0;
}

void wire_feed_split(weir_bytes input, size_t first, size_t step)
{
    for (size_t len = first; input.len; len = step) {
        weir_bytes read = weir_bytes_take(&input, len);
        if (weir_embedded_feed_data(wire.embedded, read.data, read.len))
            return;
    }
}

void wire_feed(const char *text)
{
    assert_int_equal(weir_embedded_feed_data(wire.embedded, text, strlen(text)), 0);
}

const char *wire_journal(void)
{
    weir_embedded_advance(wire.embedded, 0);
    set_in_piece(false);
    weir_buf_release(&last_text);
    last_text = wire.journal;
    wire.journal = weir_buf_in(NULL);
    weir_buf_append(&last_text, "", 1);
    return (const char *)last_text.bytes.data;
}

const char *wire_output(void)
{
    assert_int_equal(weir_embedded_take_output(wire.embedded, &wire.output), 0);
    weir_buf_truncate(&last_text, 0);
    for (weir_bytes *rest = &wire.output.bytes; rest->len;) {
        size_t end = weir_bytes_find_byte(rest, 0, '\n');
        weir_bytes line = weir_bytes_take(rest, end == WEIR_NOT_FOUND ? end : end + 1);
        bool is_date = weir_bytes_starts_with(&line, "Date: ", 6) && line.len == 6 + WEIR_HTTP_DATE_LEN + 2;
        if (!is_date && !weir_bytes_equal_text(&line, "Server: weir\r\n"))
            weir_buf_append(&last_text, line.data, line.len);
    }
    weir_buf_append(&last_text, "", 1);
    return (const char *)last_text.bytes.data;
}

bool wire_is_closed(void)
{
    return weir_embedded_output_ended(wire.embedded);
}

void wire_expect_any_split(const char *name, const void *row, size_t len, wire_outcome *outcome,
                           const char *expected)
{
    for (size_t cut = 0; cut <= len; cut++) {
        const char *got = cut ? outcome(row, cut, len) : outcome(row, 1, 1);
        if (strcmp(got, expected) != 0)
            fail_msg("%s, cut at %zu: got \"%s\", not \"%s\"", name, cut, got, expected);
    }
}
