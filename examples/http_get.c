/* http_get.c: fetches a URL and streams its body to stdout, on the main thread. */
#include "common/example.h"

#include <stdio.h>
#include <weir/http.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif
#ifdef WEIR_WITH_HTTP3
#include <weir/http3.h>
#endif
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

struct download {
    weir_group *group;
    weir_error error;
    int status;
    bool complete;
};

static int send_request(weir_ctx *ctx)
{
    weir_http_field fields[] = {weir_http_field_of("User-Agent", "weir"), weir_http_field_of("Accept", "*/*"),
                                weir_http_field_of("Accept-Encoding", "gzip")};
    int err = weir_http_begin_request(ctx, &WEIR_HTTP_REQUEST(.fields = {fields, 3}, .bodiless = true));
    return err ? err : weir_http_end(ctx, NULL);
}

/* Blocking on stdout is harmless here: the loop has nothing else to do. */
static int read_response(weir_ctx *ctx, weir_msg msg)
{
    struct download *download = weir_ctx_arg(ctx);
    const weir_bytes *piece = weir_msg_bytes(msg);
    if (weir_msg_http_response(msg))
        download->status = weir_msg_http_response(msg)->status;
    if (piece && (fwrite(piece->data, 1, piece->len, stdout) < piece->len || fflush(stdout) != 0))
        return weir_ctx_fail(ctx, -errno, "write to stdout");
    download->complete = weir_msg_http_end(msg) != NULL;
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct download *download = weir_ctx_arg(ctx);
    download->error = *error;
    return weir_ctx_close(ctx);
}

static void stop_loop(weir_ctx *ctx)
{
    struct download *download = weir_ctx_arg(ctx);
    weir_group_drain(download->group, 0);
}

static int setup(weir_channel *exchange, void *download)
{
    static const weir_handler printer =
        WEIR_HANDLER(.name = "printer", .active = send_request, .read = read_response, .error = note_error,
                     .removed = stop_loop);
    return weir_pipeline_add(
        exchange, weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = WEIR_UNLIMITED)),
        weir_stage_of(&printer, download));
}

static int make_client(weir_group *group, weir_http_client_options options, const char *ca_file,
                       weir_http_client **client, weir_error *error)
{
    options.group = group;
#ifdef WEIR_WITH_HTTP2
    options.multiplexer = &weir_http2_multiplexer;
#endif
#ifdef WEIR_WITH_TLS
    weir_tls_options tls = WEIR_TLS(.ca_file = ca_file, .alpn = options.multiplexer ? "h2,http/1.1" : NULL);
    int err = ca_file ? weir_tls_client_config_new(&tls, &options.tls, error) : 0;
    if (!err)
        err = weir_http_client_new(&options, client, error);
    weir_tls_config_release(options.tls);
    return err;
#else
    return ca_file ? weir_error_set(error, WEIR_ENOTSUP, "--cacert needs weir-tls")
                   : weir_http_client_new(&options, client, error);
#endif
}

int main(int argc, char **argv)
{
    const char *url, *ca_file = NULL;
    weir_http_client_options options = WEIR_HTTP_CLIENT();
    bool follows = false, only_http3 = false;
    const struct flag flags[] = {
        {"cacert", "FILE", "Trust these PEM authorities, and not the system's", .text = &ca_file},
        {"http2-prior-knowledge", .help = "Speak HTTP/2 to an http URL too", .on = &options.prior_knowledge},
#ifdef WEIR_WITH_HTTP3
        {"http3", .help = "Speak only HTTP/3", .on = &only_http3},
#endif
        {"location", .help = "Follow up to 50 redirects", .on = &follows},
        {"proxy", "URL", "Go through this http:// or socks5:// proxy", .text = &options.proxy},
        {"proxy-from-env", .help = "Heed http_proxy, https_proxy, all_proxy and no_proxy",
         .on = &options.proxy_from_environment},
        {0},
    };
    flags_parse(argc, argv,
                &(struct command){"Writes the body of a URL to stdout.", flags, .operand_name = "URL",
                                  .operand = &url});

#ifdef WEIR_WITH_HTTP3
    options.http3 = only_http3 ? &weir_http3_dialer : NULL;
#endif

    struct download download = {0};
    weir_http_client *client = NULL;
    weir_error *error = &download.error;
    if (!weir_group_new(&WEIR_GROUP(.no_thread = true), &download.group, error) &&
        !make_client(download.group, options, ca_file, &client, error) &&
        !weir_http_open(client,
                        &WEIR_HTTP_EXCHANGE(.url = url, .setup = setup, .arg = &download,
                                            .max_redirects = follows ? 50 : 0,
                                            .version = only_http3 ? 30 : 0),
                        NULL, error))
        weir_loop_run(weir_http_client_loop(client));
    weir_http_client_free(client);
    weir_group_free(download.group);

    if (!download.complete)
        fprintf(stderr, "%s\n", error->code ? error->message : "the response did not end");
    else if (download.status / 100 != 2)
        fprintf(stderr, "HTTP status %d %s\n", download.status, weir_http_reason(download.status));
    return download.complete && download.status / 100 == 2 ? 0 : 1;
}
