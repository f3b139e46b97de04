/* A site on several loops, in every version of HTTP, in front of a proxy: with a login service on a thread of
 * its own, a shared limit, and tables that are replaced under load. */
#include "http/wire.h"
#include "support/counter.h"

#include <stdio.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

enum { REQUESTS = 300, ALLOWANCE = 100, CLIENTS = 4 };

static weir_group *loops, *service;
static weir_server *origin, *gateway;
static weir_http_upstreams *upstreams;
static weir_http_limiter *limiter;
static weir_http_site *site;
static weir_executor *executor;
static weir_http_client *clients[CLIENTS];
static struct counter answered, statuses[600], releases, checks, secrets_served;
static long tables;

static int serve_at_origin(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    counter_add(&secrets_served, weir_bytes_starts_with(&request->target, "/api", 4));
    bool is_normal = weir_bytes_find(&request->target, 0, "..", 2) == WEIR_NOT_FOUND;
    bool is_whole = request->body.len == request->content_length;
    return weir_http_reply(ctx, is_normal && is_whole ? 200 : 418, NULL, NULL);
}

static int set_up_origin(weir_channel *channel, void *arg)
{
    static const weir_http_route route = WEIR_HTTP_ROUTE(.answer = serve_at_origin);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

static int add_site(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http_site_router(site));
}

static int set_up_gateway(weir_channel *channel, void *arg)
{
#ifdef WEIR_WITH_HTTP2
    return weir_pipeline_add(channel, weir_http2_or_http1(&WEIR_HTTP2(.setup = add_site)));
#else
    return weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_http_site_router(site));
#endif
}

static int decide(weir_ctx *ctx, void *arg, int status, weir_msg result)
{
    weir_bytes token;
    if (status)
        return 0;
    return weir_http_bearer_token(weir_http_waiting_request(ctx)->fields, &token)
               ? weir_http_challenge(ctx, "Bearer", "api")
               : weir_http_pass(ctx, NULL);
}

static void complete(void *ticket, int status)
{
    weir_ticket_complete(ticket, status, NULL);
}

static int check_login(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_ticket *ticket;
    int err = weir_ctx_ticket(ctx, decide, NULL, &ticket);
    counter_add(&checks, 1);
    if (!err && (err = weir_loop_post(weir_group_loop(service, 0), complete, ticket)))
        complete(ticket, err);
    return err;
}

static int answer_on_executor(weir_ctx *ctx, const weir_http_request *request, void *proxy)
{
    return weir_http_reply(ctx, ((weir_http_proxy_options *)proxy)->upstreams ? 200 : 418, NULL, NULL);
}

static void release(void *proxy)
{
    weir_free(proxy);
    counter_add(&releases, 1);
}

static void install(void)
{
    weir_http_proxy_options *proxy = weir_malloc(sizeof *proxy);
    *proxy = WEIR_HTTP_PROXY(.upstreams = upstreams);
    const weir_http_site_options *options = &WEIR_HTTP_SITE(
            .release = release, .arg = proxy,
            WEIR_HTTP_GROUPS(
                WEIR_HTTP_GROUP(.prefix = "/api", WEIR_HTTP_FILTERS({check_login})),
                WEIR_HTTP_GROUP(.prefix = "/limited", WEIR_HTTP_FILTERS({weir_http_limit_filter, limiter})),
                WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(
                    WEIR_HTTP_ROUTE(.path = "/slow", .answer = answer_on_executor, .arg = proxy,
                                    .executor = executor),
                    WEIR_HTTP_ROUTE(.handler = weir_http_proxy_handler(), .arg = proxy, .lasting = true)))));
    MUST(site ? weir_http_site_replace(site, options, NULL) : weir_http_site_new(options, &site, NULL));
    tables++;
}

static const char *url_of(weir_server *server)
{
    static char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%u", weir_address_port(weir_server_address(server)));
    return url;
}

static int set_up(void **state)
{
    MUST(weir_group_new(&WEIR_GROUP(.loops = 3), &loops, NULL));
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &service, NULL));
    MUST(weir_executor_new(NULL, &executor, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_origin, .workers = service),
                           &origin, NULL));
    MUST(weir_http_upstreams_new(&WEIR_HTTP_UPSTREAMS(.urls = url_of(origin)), &upstreams, NULL));
    MUST(weir_http_limiter_new(&WEIR_HTTP_LIMITER(.requests = 1, .period_ms = 3600000, .burst = ALLOWANCE),
                               &limiter, NULL));
    install();
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_gateway, .workers = loops),
                           &gateway, NULL));
    for (size_t i = 0; i < CLIENTS; i++) {
        weir_http_client_options options = WEIR_HTTP_CLIENT(.group = service, .max_connections = 4);
#ifdef WEIR_WITH_HTTP2
        options.prior_knowledge = i % 2;
        options.multiplexer = i % 2 ? &weir_http2_multiplexer : NULL;
#endif
        MUST(weir_http_client_new(&options, &clients[i], NULL));
    }
    return 0;
}

static int reset(void **state)
{
    memset(statuses, 0, sizeof statuses);
    answered = checks = secrets_served = (struct counter){0};
    return 0;
}

static void count(const weir_http_response *response, const weir_error *error, void *arg)
{
    counter_add(&statuses[response ? response->status : 0], 1);
    counter_add(&answered, 1);
}

static void post(size_t client, const char *target, bool logs_in)
{
    static const uint8_t body[40000];
    weir_http_field login = weir_http_field_of("Authorization", "Bearer ann");
    weir_http_request request =
        WEIR_HTTP_REQUEST(.method = TEXT("POST"), .target = weir_bytes_of_text(target),
                          .fields = {&login, logs_in}, .body = {body, sizeof body});
    MUST(weir_http_fetch(clients[client % CLIENTS],
                         &WEIR_HTTP_FETCH(.url = url_of(gateway), .request = &request, .done = count), NULL));
}

static void the_origin_serves_the_guarded_place_only_after_a_login(void **state)
{
    static const char *const targets[] = {"/web/../api", "/web/%2e%2e/api", "//%61pi/x", "/web/..%2Fapi",
                                          "/api/../web"};
    for (int logs_in = 0; logs_in < 2; logs_in++) {
        reset(NULL);
        for (size_t client = 0; client < CLIENTS; client++)
            for (size_t i = 0; i < COUNT_OF(targets); i++)
                post(client, targets[i], logs_in);
        counter_wait(&answered, (long)(CLIENTS * COUNT_OF(targets)));
        assert_int_equal(counter_get(&secrets_served), logs_in ? 3 * CLIENTS : 0);
        assert_int_equal(counter_get(&statuses[401]), logs_in ? 0 : 3 * CLIENTS);
        assert_int_equal(counter_get(&statuses[200]), logs_in ? 4 * CLIENTS : CLIENTS);
        assert_int_equal(counter_get(&statuses[400]), CLIENTS);
    }
}

static void all_loops_share_one_allowance(void **state)
{
    for (size_t i = 0; i < REQUESTS; i++)
        post(i, "/limited", false);
    counter_wait(&answered, REQUESTS);
    assert_int_equal(counter_get(&statuses[200]), ALLOWANCE);
    assert_int_equal(counter_get(&statuses[429]), REQUESTS - ALLOWANCE);
}

static void replacing_tables_loses_no_request(void **state)
{
    for (long i = 0; i < REQUESTS; i++) {
        post((size_t)i, (const char *[]){"/api", "/web", "/slow"}[i % 3], true);
        install();
        counter_wait(&answered, i - 20);
    }
    counter_wait(&answered, REQUESTS);
    assert_int_equal(counter_get(&statuses[200]), REQUESTS);
    assert_int_equal(counter_get(&checks), REQUESTS / 3);
}

static void every_table_is_released_in_the_end(void **state)
{
    for (size_t i = 0; i < CLIENTS; i++)
        weir_http_client_free(clients[i]);
    weir_server_free(gateway);
    weir_server_free(origin);
    weir_group_free(loops);
    weir_group_free(service);
    weir_executor_free(executor);
    weir_http_site_free(site);
    weir_http_limiter_free(limiter);
    weir_http_upstreams_free(upstreams);
    assert_int_equal(counter_get(&releases), tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_origin_serves_the_guarded_place_only_after_a_login, reset),
        cmocka_unit_test_setup(all_loops_share_one_allowance, reset),
        cmocka_unit_test_setup(replacing_tables_loses_no_request, reset),
        cmocka_unit_test(every_table_is_released_in_the_end),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
