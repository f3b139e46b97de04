/* tls_hello_fuzz.c: a client's first bytes, through the detector and the reading of SNI. Splitting them must
 * change nothing. The first byte is a read's size. The server has no certificate, so none gets further. */
#include <stdlib.h>
#include <weir/tls.h>
#include <weir/weir.h>

static weir_buf seen;

static weir_tls_config *note_host(void *unused, const char *name)
{
    if (!name[0] || strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ \r\n"))
        abort();
    weir_buf_append_text(&seen, name);
    return NULL;
}

static int note_plain(weir_ctx *ctx, weir_msg msg)
{
    return weir_buf_append_bytes(&seen, weir_msg_bytes(msg));
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    return weir_buf_append_text(&seen, error->message);
}

static int leave_as_it_is(void *unused, struct ssl_ctx_st *context)
{
    return 0;
}

static int set_up(weir_channel *channel, void *config)
{
    return weir_pipeline_add(channel, weir_tls_detector(&WEIR_TLS_DETECTOR(.config = config)));
}

static weir_bytes run(weir_bytes input, size_t step)
{
    static const weir_handler recorder = WEIR_HANDLER(.read = note_plain, .error = note_error);
    static weir_tls_config *config;
    weir_embedded *embedded;
    if (!config &&
        weir_tls_server_config_new(
            &WEIR_TLS(.alpn = "h2", .choose_host = note_host, .customize = leave_as_it_is), &config, NULL))
        abort();
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .handler = &recorder, .arg = config), &embedded,
                          NULL))
        abort();
    while (input.len > 0) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
    }
    weir_embedded_end_input(embedded);
    weir_embedded_free(embedded);
    return weir_buf_detach(&seen);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    weir_bytes input = weir_bytes_of(data + 1, size - 1);
    weir_bytes whole = run(input, SIZE_MAX), split = run(input, 1 + (size_t)data[0]);
    if (!weir_bytes_equal(&whole, &split))
        abort();
    weir_bytes_release(&whole);
    weir_bytes_release(&split);
    return 0;
}
