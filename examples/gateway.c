/* gateway.c: two hosts behind TLS. www.localhost is open to all, and api.localhost has CORS, a rate limit and
 * a login check. SIGHUP reloads the upstreams and certificate, and reopens the log. See docs/gateway.md. */
#include "common/example.h"

#include <signal.h>
#include <weir/http2.h>
#include <weir/tls.h>

#define TLS_FILES (&WEIR_TLS(.cert_file = cert_file, .key_file = key_file, .alpn = "h2,http/1.1"))
#define PROXY(to)                                                                                            \
    WEIR_HTTP_ROUTE(.name = #to, .handler = weir_http_proxy_handler(), .arg = &(to), .lasting = true)

static const char *cert_file, *key_file, *www_file, *api_file, *login_url;
static weir_http_proxy_options www, api;
static weir_tls_config *tls;
static weir_http_access_log *access_log;
static weir_metric *seconds;

static void take_verdict(const weir_http_response *verdict, const weir_error *error, void *ctx)
{
    const weir_http_request *waiting = weir_http_waiting_request(ctx);
    const weir_bytes *user =
        verdict && verdict->status == 200 ? weir_http_find(verdict->fields, "X-User") : NULL;
    if (waiting && user) {
        weir_http_request request = *waiting;
        weir_http_edit edit = {.fields = request.fields};
        int err = weir_http_edit_set(&edit, (weir_http_field){weir_bytes_of_text("X-User"), *user});
        request.fields = edit.fields;
        weir_http_note(ctx, "user", *user);
        if (err || (err = weir_http_pass(ctx, &request)) != 0)
            weir_channel_abort(weir_ctx_channel(ctx), err);
        weir_http_edit_release(&edit);
    } else if (waiting && verdict && verdict->status < 500) {
        weir_http_challenge(ctx, "Bearer", "api");
    } else if (waiting) {
        weir_http_reply(ctx, 503, NULL, NULL);
    }
}

/* The login service gets the request's credentials, and answers 200 with X-User if they are good. */
static int check_login(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    const weir_bytes *proof = weir_http_find(request->fields, "Authorization");
    /* The proxy drops the fields that Connection names. */
    if (!proof || weir_http_has_token(request->fields, "Connection", "X-User"))
        return weir_http_challenge(ctx, "Bearer", "api");
    const weir_http_field field = {weir_bytes_of_text("Authorization"), *proof};
    const weir_http_fetch_options ask =
        WEIR_HTTP_FETCH(.url = login_url, .request = &WEIR_HTTP_REQUEST(.fields = {&field, 1}),
                        .done = take_verdict, .arg = ctx, .owner = ctx, .timeout_ms = 5000);
    weir_http_client *client = weir_http_default_client(weir_ctx_loop(ctx));
    return client ? weir_http_fetch(client, &ask, NULL) : WEIR_ENOMEM;
}

static void observe(weir_channel *channel, const weir_http_summary *summary, void *arg)
{
    weir_metric_observe(seconds, &summary->route, (double)summary->duration_ns / 1e9);
    weir_http_access_log_write(channel, summary, access_log);
}

static int add_router(weir_channel *channel, void *site)
{
    return weir_pipeline_add(channel, weir_http_site_router(site));
}

static int setup(weir_channel *channel, void *site)
{
    const weir_http_codec_options *codec =
        &WEIR_HTTP_CODEC(.on_summary = observe, .half_close_timeout_ms = 1000);
    return weir_pipeline_add(
        channel, weir_tls_server(tls),
        weir_http2_or_http1(&WEIR_HTTP2(.setup = add_router, .arg = site, .codec = codec)));
}

static int load_upstreams(weir_error *error)
{
    int err = weir_http_upstreams_load(www.upstreams, www_file, error);
    return err ? err : weir_http_upstreams_load(api.upstreams, api_file, error);
}

static void reload(void *arg, int signo)
{
    weir_error error;
    weir_http_access_log_reopen(access_log);
    if (load_upstreams(&error) || weir_tls_config_update(tls, TLS_FILES, &error))
        weir_log(WEIR_LOG_ERROR, "reload: %s", error.message);
}

int main(int argc, char **argv)
{
    const char *log_file = "/dev/stdout", *origins = "https://www.localhost:8888";
    size_t rate = 100;
    const struct flag flags[] = {
        {"cert", "FILE", "The certificate chain", .text = &cert_file},
        {"key", "FILE", "Its key (the same file)", .text = &key_file},
        {"www", "FILE", "Lists the URLs that serve www.localhost", .text = &www_file},
        {"api", "FILE", "Lists those that serve api.localhost", .text = &api_file},
        {"login", "URL", "The service that checks credentials", .text = &login_url},
        {"origins", "LIST", "Pages that may call the API (https://www.localhost:8888)", .text = &origins},
        {"rate", "N", "Calls of the API in a second, for each client (100)", .number = &rate, .least = 1},
        {"access-log", "FILE", "Gets a line for each request (stdout)", .text = &log_file},
        {0}};
    struct example example;
    example_parse(&example, argc, argv, "A gateway for two hosts.", flags);
    if (!cert_file || !www_file || !api_file || !login_url)
        flags_reject("--cert, --www, --api and --login are needed");
    example_make_groups(&example);
    www = api = WEIR_HTTP_PROXY();
    weir_http_cors *cors;
    weir_http_limiter *limiter;
    weir_http_site *site;
    weir_signal *hangup;
    weir_error error;
    if (weir_tls_server_config_new(TLS_FILES, &tls, &error) ||
        weir_http_upstreams_new(NULL, &www.upstreams, &error) ||
        weir_http_upstreams_new(&WEIR_HTTP_UPSTREAMS(.balance = WEIR_HTTP_LEAST_BUSY), &api.upstreams,
                                &error) ||
        load_upstreams(&error) ||
        weir_http_access_log_new(&WEIR_HTTP_ACCESS_LOG(.path = log_file), &access_log, &error) ||
        weir_metric_new(
            &WEIR_METRIC(.name = "gateway_seconds", .labels = "route", .kind = WEIR_METRIC_HISTOGRAM),
            &seconds, &error) ||
        weir_http_cors_new(
            &WEIR_HTTP_CORS(.origins = origins, .methods = "*", .headers = "Authorization, Content-Type"),
            &cors, &error) ||
        weir_http_limiter_new(&WEIR_HTTP_LIMITER(.requests = rate), &limiter, &error) ||
        weir_signal_new(weir_group_loop(example.workers, 0), SIGHUP, reload, NULL, &hangup, &error))
        example_fail(&error);
    const weir_http_group groups[] = {
        WEIR_HTTP_GROUP(.host = "www.localhost", WEIR_HTTP_ROUTES(PROXY(www))),
        WEIR_HTTP_GROUP(.host = "api.localhost",
                        WEIR_HTTP_FILTERS({weir_http_cors_filter, cors}, {weir_http_limit_filter, limiter},
                                          {check_login, NULL}),
                        WEIR_HTTP_ROUTES(
                            WEIR_HTTP_ROUTE(.path = "/metrics", .answer = weir_http_serve_metrics),
                            PROXY(api)))};
    if (weir_http_site_new(&WEIR_HTTP_SITE(.groups = groups, .group_count = 2), &site, &error))
        example_fail(&error);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = site));
    weir_signal_free(hangup);
    weir_http_site_free(site);
    weir_http_limiter_free(limiter);
    weir_http_cors_free(cors);
    weir_metric_free(seconds);
    weir_http_access_log_free(access_log);
    weir_http_upstreams_free(api.upstreams);
    weir_http_upstreams_free(www.upstreams);
    weir_tls_config_release(tls);
    return status;
}
