/* http_proxy.c: a reverse proxy. Bodies of any size stream both ways, each no faster than it is taken.
 * Try `http_proxy --to http://127.0.0.1:8080,http://127.0.0.1:8081`. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/http.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

#ifdef WEIR_WITH_HTTP3
#include <weir/http3.h>
#endif

struct site {
    struct tls_flags tls;
    weir_http_codec_options codec;
    weir_http_proxy_options proxy;
};

#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>

#define PROTOCOLS "h2,http/1.1"
#define MULTIPLEXER (&weir_http2_multiplexer)

static int add_http(weir_channel *channel, struct site *site)
{
    return weir_pipeline_add(channel,
                             weir_http2_or_http1(&WEIR_HTTP2(.handler = weir_http_proxy_handler(),
                                                             .arg = &site->proxy, .codec = &site->codec)));
}
#else
#define PROTOCOLS "http/1.1"
#define MULTIPLEXER NULL

static int add_http(weir_channel *channel, struct site *site)
{
    return weir_pipeline_add(channel, weir_http_server_codec(&site->codec), weir_http_proxy(&site->proxy));
}
#endif

static int setup(weir_channel *channel, void *arg)
{
    struct site *site = arg;
    int err = tls_flags_setup(channel, &site->tls);
    return err ? err : add_http(channel, site);
}

static weir_http_upstreams *make_upstreams(const char *urls, const char *ca_file, bool prior_knowledge)
{
    weir_error error;
    weir_http_client_options client =
        WEIR_HTTP_CLIENT(.multiplexer = MULTIPLEXER, .prior_knowledge = prior_knowledge);
#ifdef WEIR_WITH_TLS
    if (ca_file &&
        weir_tls_client_config_new(&WEIR_TLS(.ca_file = ca_file, .alpn = PROTOCOLS), &client.tls, &error))
        example_fail(&error);
#else
    if (ca_file)
        flags_reject("--cacert needs weir-tls, which this build lacks");
#endif
    weir_http_upstreams *upstreams;
    if (weir_http_upstreams_new(&WEIR_HTTP_UPSTREAMS(.urls = urls, .client = &client), &upstreams, &error))
        flags_reject("--to: %s", error.message);
    if (!weir_http_upstreams_count_up(upstreams))
        flags_reject("--to needs a URL");
#ifdef WEIR_WITH_TLS
    weir_tls_config_release(client.tls);
#endif
    return upstreams;
}

int main(int argc, char **argv)
{
    struct site site = {0};
    const char *origins = NULL, *ca_file = NULL, *log_file = NULL;
    bool prior_knowledge = false;
    const struct flag flags[] = {
        {"to", "URLS", "The origins, with commas between: each a scheme, host and port", .text = &origins},
        {"cacert", "FILE", "Trust these certificates in origins, and not the system's", .text = &ca_file},
        {"http2-prior-knowledge", .help = "Speak HTTP/2 to origins in clear text", .on = &prior_knowledge},
        {"access-log", "FILE", "Append a line for each request", .text = &log_file},
        TLS_FLAGS(&site.tls),
#ifdef WEIR_WITH_HTTP3
        HTTP3_FLAG(&site.tls),
#endif
        {0},
    };
    struct example example;
    example_parse(&example, argc, argv, "Forwards HTTP requests to other servers.", flags);
    tls_flags_load(&site.tls, PROTOCOLS ",http/1.0");
    site.proxy = WEIR_HTTP_PROXY(.upstreams = make_upstreams(origins, ca_file, prior_knowledge));
    weir_http_access_log *log = NULL;
    weir_error error;
    if (log_file && weir_http_access_log_new(&WEIR_HTTP_ACCESS_LOG(.path = log_file), &log, &error))
        example_fail(&error);
    /* A client that hangs up cancels its request, and one that only half-closes gets a prompt answer. */
    site.codec = WEIR_HTTP_CODEC(.half_close_timeout_ms = 1000,
                                 .on_summary = log ? weir_http_access_log_write : NULL, .summary_arg = log);

#ifdef WEIR_WITH_HTTP3
    weir_http3_options http3 =
        WEIR_HTTP3(.tls = site.tls.config, .waits_for_port = example.is_successor,
                   .handler = weir_http_proxy_handler(), .arg = &site.proxy, .codec = &site.codec);
    if (site.tls.http3)
        example_add_http3(&example, &http3);
#endif
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = &site));
    weir_http_upstreams_free(site.proxy.upstreams);
    weir_http_access_log_free(log);
    tls_flags_free(&site.tls);
    return status;
}
