/* http_server.c: a web server with a few routes. Try `curl 127.0.0.1:8888/plaintext`. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/http.h>
#include <zlib.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif
#ifdef WEIR_WITH_HTTP3
#include <weir/http3.h>
#endif
#ifdef WEIR_WITH_WEBSOCKET
#include <weir/websocket.h>
#endif

static int plaintext(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, "text/plain", "Hello, World!");
}

static int peer(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_address address;
    int err = weir_channel_peer_address(weir_ctx_channel(ctx), &address);
    return err ? err : weir_http_reply(ctx, 200, "text/plain", weir_address_host(&address).text);
}

static int begin_echo(weir_ctx *ctx, uint64_t content_length, bool bodiless)
{
    weir_http_field type = weir_http_field_of("Content-Type", "application/octet-stream");
    return weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .bodiless = bodiless,
                                                             .content_length = content_length));
}

/* Pieces and the end go back as they come. While the client does not read, the channel stops reading too.
 * A chunked body is answered only once it has begun well, so that the codec can still refuse it with 400. */
static int echo(weir_ctx *ctx, weir_msg msg)
{
    bool *head_due = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request) {
        *head_due = weir_http_find(request->fields, "Transfer-Encoding") != NULL;
        return *head_due ? 0 : begin_echo(ctx, request->content_length, request->bodiless);
    }
    int err = *head_due ? begin_echo(ctx, 0, false) : 0;
    *head_due = false;
    return err ? err : weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler =
    WEIR_HANDLER(.name = "echo", .state_size = sizeof(bool), .read = echo);

static int reply_with_text(weir_ctx *ctx, weir_bytes text)
{
    weir_http_field fields[] = {weir_http_field_of("Content-Type", "text/plain; charset=utf-8"),
                                weir_http_field_of("X-Content-Type-Options", "nosniff")};
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {fields, 2}, .body = text));
}

static int list_cookies(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    weir_http_cookies cookies = {.fields = request->fields};
    int err = 0;
    for (weir_http_field cookie; !err && weir_http_cookie_next(&cookies, &cookie);)
        err = weir_buf_printf(&text, "%.*s=%.*s\n", (int)cookie.name.len, (const char *)cookie.name.data,
                              (int)cookie.value.len, (const char *)cookie.value.data);
    if (!err)
        err = reply_with_text(ctx, text.bytes);
    weir_buf_release(&text);
    return err;
}

/* A form's content is never held. Its report is, since a fault at the very end must still get its status. */
enum { MAX_REPORT_BYTES = 16 << 20 };

struct upload {
    weir_http_form *form; /* NULL once it is refused. */
    weir_buf report;
    uLong crc;
};

static int sum_piece(void *arg, const weir_http_form_part *part, const weir_bytes *piece)
{
    struct upload *upload = arg;
    upload->crc = crc32_z(upload->crc, piece->data, piece->len);
    return 0;
}

/* Control characters stay percent-encoded, so that no name can begin a column or a line. */
static int put_column(weir_buf *report, weir_bytes text)
{
    int err = 0;
    for (size_t i = 0; i < text.len && !err; i++)
        err = text.data[i] < ' ' ? weir_buf_printf(report, "%%%02X", text.data[i])
                                 : weir_buf_append(report, &text.data[i], 1);
    return err ? err : weir_buf_append_text(report, "\t");
}

static int report_part(void *arg, const weir_http_form_part *part)
{
    struct upload *upload = arg;
    int err = put_column(&upload->report, part->name);
    if (!err)
        err = put_column(&upload->report, part->file_name);
    if (!err)
        err = weir_buf_printf(&upload->report, "%" PRIu64 "\t%08lx\n", part->size, upload->crc);
    upload->crc = 0;
    return err;
}

static void end_upload(weir_ctx *ctx)
{
    struct upload *upload = weir_ctx_state(ctx);
    weir_http_form_free(upload->form);
    upload->form = NULL;
    weir_buf_release(&upload->report);
}

static int read_form(weir_ctx *ctx, weir_msg msg)
{
    struct upload *upload = weir_ctx_state(ctx);
    weir_error error;
    int err;
    if (weir_msg_http_request(msg))
        err =
            weir_http_form_new(weir_msg_http_request(msg),
                               &WEIR_HTTP_FORM(.data = sum_piece, .end = report_part, .arg = upload,
                                               .max_body_bytes = WEIR_UNLIMITED, .max_parts = WEIR_UNLIMITED),
                               &upload->form, &error);
    else if (!upload->form)
        return 0;
    else if (weir_msg_bytes(msg))
        err = weir_http_form_read(upload->form, weir_msg_bytes(msg), &error);
    else if (!(err = weir_http_form_end(upload->form, &error)))
        return reply_with_text(ctx, upload->report.bytes);
    if (!err && upload->report.bytes.len > MAX_REPORT_BYTES)
        err = weir_error_set(&error, WEIR_ETOOLONG, "the list of the form's parts is over 16 MiB");
    if (!err)
        return weir_ctx_set_memory(ctx, weir_http_form_memory_bytes(upload->form) + upload->report.bytes.len +
                                            upload->report.room);
    end_upload(ctx);
    return weir_http_form_refuse(ctx, &error);
}

static const weir_handler form_handler = WEIR_HANDLER(.name = "form", .state_size = sizeof(struct upload),
                                                      .removed = end_upload, .read = read_form);

struct ticker {
    unsigned long sent, count;
};

static int tick(weir_ctx *ctx)
{
    struct ticker *ticker = weir_ctx_state(ctx);
    char number[24];
    snprintf(number, sizeof number, "%lu", ++ticker->sent);
    int err = weir_http_send_event(ctx, &WEIR_HTTP_EVENT(.data = weir_bytes_of_text(number)));
    if (!err && ticker->sent == ticker->count)
        return weir_http_end(ctx, NULL);
    if (!err)
        weir_ctx_start_timer(ctx, 100);
    return err == WEIR_ECLOSED ? 0 : err; /* A drain ends the stream, as HEAD does. */
}

static bool read_count(const weir_http_request *request, unsigned long *count)
{
    weir_buf text = {.max_bytes = 10};
    bool is_good = !weir_http_query_param(request, "count", &text) && text.bytes.len &&
                   !weir_buf_append(&text, "", 1) &&
                   strspn((const char *)text.bytes.data, "0123456789") == text.bytes.len - 1;
    *count = is_good ? strtoul((const char *)text.bytes.data, NULL, 10) : 0;
    weir_buf_release(&text);
    return is_good;
}

static int begin_events(weir_ctx *ctx, weir_msg msg)
{
    struct ticker *ticker = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request)
        return 0;
    if (!read_count(request, &ticker->count))
        return weir_http_reply(ctx, 400, NULL, "count must be a number of at most 9 digits");
    int err = weir_http_begin_events(ctx, request, NULL);
    return err ? err : ticker->count ? tick(ctx) : weir_http_end(ctx, NULL);
}

static const weir_handler events_handler =
    WEIR_HANDLER(.name = "ticker", .state_size = sizeof(struct ticker), .timer = tick, .read = begin_events);

#ifdef WEIR_WITH_WEBSOCKET
static int websocket(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    static const weir_handler mirror = WEIR_HANDLER(.name = "mirror", .read = weir_ctx_write);
    /* An echo has nothing to protect, so any page may connect. */
    return weir_websocket_accept(ctx, request, &WEIR_WEBSOCKET(.deflate = true, .origins = "*"),
                                 weir_stage_of(&mirror, NULL));
}
#endif

struct site {
    struct tls_flags tls;
    bool proxy_protocol, gzip, compress, websocket_over_http2;
    weir_http_router_options router;
};

/* What reads the requests, in any version of HTTP. */
static int add_application(weir_channel *channel, void *arg)
{
    const struct site *site = arg;
    int err = site->gzip || site->compress
                  ? weir_pipeline_add(channel,
                                      weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.zstd = site->compress,
                                                                                 .brotli = site->compress)))
                  : 0;
    return err ? err : weir_pipeline_add(channel, weir_http_router(&site->router));
}

#ifdef WEIR_WITH_HTTP2
#define PROTOCOLS "h2,http/1.1,http/1.0"

/* The application goes on each stream of HTTP/2, or on the connection itself for HTTP/1. */
static int add_http(weir_channel *channel, struct site *site)
{
    return weir_pipeline_add(channel,
                             weir_http2_or_http1(&WEIR_HTTP2(.setup = add_application, .arg = site,
                                                             .websocket = site->websocket_over_http2)));
}
#else
#define PROTOCOLS "http/1.1,http/1.0"

static int add_http(weir_channel *channel, struct site *site)
{
    int err = weir_pipeline_add(channel, weir_http_server_codec(NULL));
    return err ? err : add_application(channel, site);
}
#endif

static int setup(weir_channel *channel, void *arg)
{
    struct site *site = arg;
    int err = site->proxy_protocol ? weir_pipeline_add(channel, weir_proxy_protocol(NULL)) : 0;
    if (!err)
        err = tls_flags_setup(channel, &site->tls);
    return err ? err : add_http(channel, site);
}

int main(int argc, char **argv)
{
    struct site site = {0};
    const char *root = NULL;
    const struct flag flags[] = {
        {"root", "DIR", "Serve the files in it under /files/", .text = &root},
        {"gzip", .help = "Compress the text that routes make", .on = &site.gzip},
        {"compress", .help = "As --gzip, with zstd, Brotli and precompressed files too",
         .on = &site.compress},
        {"proxy-protocol", .help = "Expect a PROXY header", .on = &site.proxy_protocol},
        {"websocket-over-http2", .help = "Take /ws on streams of HTTP/2 too",
         .on = &site.websocket_over_http2},
        TLS_FLAGS(&site.tls),
#ifdef WEIR_WITH_HTTP3
        HTTP3_FLAG(&site.tls),
#endif
        {0},
    };
    struct example example;
    example_parse(&example, argc, argv, "Serves HTTP.", flags);
    tls_flags_load(&site.tls, PROTOCOLS);
    weir_http_files *files = NULL;
    weir_error error;
    if (root &&
        weir_http_files_new(&WEIR_HTTP_FILES(.root = root, .precompressed = site.compress), &files, &error))
        example_fail(&error);

    const weir_http_route routes[] = {
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/plaintext", .answer = plaintext),
        WEIR_HTTP_ROUTE(.method = "POST", .path = "/echo", .handler = &echo_handler),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/files/*name", .answer = weir_http_serve_file,
                        .arg = files),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/peer", .answer = peer),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/metrics", .answer = weir_http_serve_metrics),
        WEIR_HTTP_ROUTE(.method = "POST", .path = "/form", .handler = &form_handler),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/cookies", .answer = list_cookies),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/events", .handler = &events_handler),
#ifdef WEIR_WITH_WEBSOCKET
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/ws", .answer = websocket),
#endif
    };
    site.router = WEIR_HTTP_ROUTER(.routes = routes, .count = sizeof routes / sizeof *routes);
#ifdef WEIR_WITH_HTTP3
    weir_http3_options http3 = WEIR_HTTP3(.tls = site.tls.config, .waits_for_port = example.is_successor,
                                          .setup = add_application, .arg = &site);
    if (site.tls.http3)
        example_add_http3(&example, &http3);
#endif
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = &site));
    weir_http_files_free(files);
    tls_flags_free(&site.tls);
    return status;
}
