/* released_test.c: hands the library every struct of the first release that may grow. It uses nothing newer,
 * since scripts/check_growth.py builds it on that release's headers, for a library whose structs are all
 * longer. transports: epoll */
#include "support/test.h"

#include <stdio.h>
#include <weir/weir.h>
#ifdef WEIR_WITH_DNS
#include <weir/dns.h>
#endif
#ifdef WEIR_WITH_HTTP
#include <weir/http.h>
#endif
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif
#ifdef WEIR_WITH_WEBSOCKET
#include <weir/websocket.h>
#endif
#ifdef WEIR_WITH_ZLIB
#include <weir/zlib.h>
#endif

/* Makes an object of those options, and frees it. */
#define MAKES(type, end, options)                                                                            \
    do {                                                                                                     \
        type *made;                                                                                          \
        MUST(type##_new(&(options), &made, NULL));                                                           \
        type##_##end(made);                                                                                  \
    } while (0)

static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);

static weir_embedded *open_with(weir_stage stage)
{
    weir_embedded *embedded;
    MUST(weir_embedded_new(&WEIR_EMBEDDED(.channel = &WEIR_CHANNEL(.linger_ms = 1)), &embedded, NULL));
    MUST(weir_pipeline_add(weir_embedded_channel(embedded), stage));
    return embedded;
}

static void takes(weir_stage stage)
{
    weir_embedded_free(open_with(stage));
}

static void assert_output_has(weir_embedded *embedded, const char *text)
{
    weir_buf output = {0};
    MUST(weir_embedded_take_output(embedded, &output));
    assert_non_null(memmem(output.bytes.data, output.bytes.len, text, strlen(text)));
    weir_buf_release(&output);
}

/* Otherwise scripts/check_growth.py could pass by loading the ordinary library. */
static void the_library_is_longer_only_if_it_was_grown(void **unused)
{
    struct {
        weir_future_options known;
        uint64_t next_field;
    } longer = {WEIR_FUTURE(), 1};
    longer.known.struct_size = sizeof longer;
    weir_future *future = NULL;
    assert_int_equal(weir_future_new(&longer.known, &future), getenv("WEIR_GROWN") ? 0 : WEIR_EINVAL);
    weir_future_release(future);
}

static int say_goodbye(weir_ctx *ctx)
{
    weir_ctx_write_text(ctx, "goodbye");
    return weir_ctx_close(ctx);
}

static void a_handler_is_found_and_runs_its_last_hook(void **unused)
{
    static const weir_handler polite = WEIR_HANDLER(.name = "polite", .close = say_goodbye);
    weir_embedded *embedded = open_with(weir_stage_of(&polite, NULL));
    weir_channel *channel = weir_embedded_channel(embedded);
    assert_string_equal(weir_ctx_name(weir_pipeline_find_handler(channel, &polite)), "polite");
    MUST(weir_channel_close(channel));
    assert_output_has(embedded, "goodbye");
    weir_embedded_free(embedded);
}

static int add_nothing(weir_channel *channel, void *arg)
{
    return 0;
}

static void stages_take_their_options(void **unused)
{
    weir_bytes comma = weir_bytes_of_text(",");
    takes(weir_initializer(&WEIR_INITIALIZER(.setup = add_nothing)));
    takes(weir_delimiter_decoder(&WEIR_DELIMITER(.delimiters = &comma, .count = 1)));
    takes(weir_delimiter_encoder(&WEIR_DELIMITER(.delimiters = &comma, .count = 1)));
    takes(weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 4)));
    takes(weir_length_decoder(&WEIR_LENGTH_DECODER(.field_bytes = 2)));
    takes(weir_length_prepender(&WEIR_LENGTH_PREPENDER(.field_bytes = 2)));
    takes(weir_line_decoder(&WEIR_LINE(.max_bytes = 9)));
    takes(weir_line_encoder(&WEIR_LINE_ENCODER(.bare_lf = true)));
    takes(weir_varint_decoder(&WEIR_VARINT_DECODER(.max_bytes = 9)));
    takes(weir_chunked_writer(&WEIR_CHUNKED_WRITER(.chunk_bytes = 4096)));
    takes(weir_logging(&WEIR_LOGGING(.no_dump = true)));
    takes(weir_proxy_protocol(&WEIR_PROXY_PROTOCOL(.timeout_ms = 9)));
    takes(weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = 9000)));
    takes(weir_idle(&WEIR_IDLE(.all_ms = 9)));
    takes(weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 9)));
    takes(weir_write_timeout(&WEIR_TIMEOUT(.timeout_ms = 9)));
    takes(weir_socks5_tunnel(&WEIR_TUNNEL(.target = "localhost:1")));
    takes(weir_http_tunnel(&WEIR_TUNNEL(.target = "localhost:1")));
#ifdef WEIR_WITH_ZLIB
    takes(weir_zlib_encoder(&WEIR_ZLIB_ENCODER(.memory_level = 1)));
    takes(weir_zlib_decoder(&WEIR_ZLIB_DECODER(.max_ratio = 9)));
#endif
#ifdef WEIR_WITH_HTTP
    takes(weir_http_client_codec(&WEIR_HTTP_CODEC(.max_line_bytes = 99)));
    takes(weir_http_aggregator(&WEIR_HTTP_AGGREGATOR(.max_body_bytes = 9)));
    takes(weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.level = 1)));
    takes(weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = 9)));
#endif
#ifdef WEIR_WITH_HTTP2
    takes(weir_http2_server(&WEIR_HTTP2(.handler = &echo, .codec = &WEIR_HTTP_CODEC())));
    takes(weir_http2_or_http1(&WEIR_HTTP2(.handler = &echo, .codec = &WEIR_HTTP_CODEC())));
    takes(weir_http2_client(&WEIR_HTTP2(.max_streams = 9)));
#endif
#ifdef WEIR_WITH_WEBSOCKET
    takes(weir_websocket_client(&WEIR_WEBSOCKET(.url = "ws://localhost/")));
#endif
}

static int pull_nothing(void *arg, weir_buf *chunk, size_t len)
{
    return 0;
}

static void objects_take_their_options(void **unused)
{
    MAKES(weir_channelset, free, WEIR_CHANNELSET(.slow_bytes = 9));
    MAKES(weir_connection_limit, free, WEIR_CONNECTION_LIMIT(.max_per_address = 9));
    MAKES(weir_ip_filter, free, WEIR_IP_FILTER(.deny = "127.0.0.2"));
    MAKES(weir_pcap, free, WEIR_PCAP(.path = "/dev/null"));
    MAKES(weir_rate_budget, free, WEIR_RATE(.read_bytes_per_second = 9000));
    weir_source *source;
    MUST(weir_source_new(&WEIR_SOURCE(.pull = pull_nothing), &source));
    weir_source_release(source);
    weir_future *future;
    MUST(weir_future_new(&WEIR_FUTURE(.value_bytes = 8), &future));
    weir_future_release(future);
#ifdef WEIR_WITH_DNS
    MAKES(weir_dns, free, WEIR_DNS(.servers = "127.0.0.1"));
#endif
#ifdef WEIR_WITH_HTTP
    MAKES(weir_http_files, free, WEIR_HTTP_FILES(.root = "."));
#endif
}

static void statistics_fill_what_there_is_room_for(void **unused)
{
    weir_pool *pool;
    weir_pool_stats of_pool = WEIR_POOL_STATS;
    weir_pool_class_stats of_class = WEIR_POOL_CLASS_STATS;
    MUST(weir_pool_new(&WEIR_POOL(.max_bytes = 1 << 30), &pool, NULL));
    weir_pool_get_stats(pool, &of_pool);
    assert_true(weir_pool_get_class_stats(pool, 0, &of_class));
    assert_true(of_pool.struct_size == sizeof of_pool && of_class.block_bytes > 0);
    weir_pool_release(pool);

    weir_executor *executor;
    weir_executor_stats of_executor = WEIR_EXECUTOR_STATS;
    MUST(weir_executor_new(&WEIR_EXECUTOR(.threads = 1), &executor, NULL));
    weir_executor_get_stats(executor, &of_executor);
    assert_int_equal(of_executor.struct_size, sizeof of_executor);
    weir_executor_free(executor);

    weir_group *group;
    weir_watchdog *watchdog;
    weir_loop_stats of_loop = WEIR_LOOP_STATS;
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL));
    MUST(weir_watchdog_new(group, &WEIR_WATCHDOG(.threshold_ms = 9000), &watchdog, NULL));
    weir_loop_get_stats(weir_group_loop(group, 0), &of_loop);
    assert_int_equal(of_loop.struct_size, sizeof of_loop);
    weir_watchdog_free(watchdog);
    weir_group_free(group);
}

static void count_release(void *count)
{
    ++*(int *)count;
}

static void an_attribute_is_released(void **unused)
{
    static const weir_attribute key = WEIR_ATTRIBUTE(.name = "key", .release = count_release);
    int releases = 0;
    weir_embedded *embedded = open_with(weir_stage_of(&echo, NULL));
    MUST(weir_channel_set_attribute(weir_embedded_channel(embedded), &key, &releases));
    weir_embedded_free(embedded);
    assert_int_equal(releases, 1);
}

static void count_connection(weir_channel *channel, const weir_error *error, void *count)
{
    *(int *)count += channel != NULL;
}

static void turn_until(weir_loop *loop, const int *count, int wanted)
{
    for (uint64_t end_ms = weir_loop_now_ms(loop) + TEST_PATIENCE_MS; *count < wanted;) {
        assert_true(weir_loop_now_ms(loop) < end_ms);
        MUST(weir_loop_run_once(loop, 100));
    }
}

static void sockets_take_their_options(void **unused)
{
    weir_group *group;
    weir_server *server;
    weir_client_pool *pool;
    weir_channel *udp;
    weir_ctx *carrier;
    int connections = 0;
    const weir_socket_options socket = WEIR_SOCKET(.nagle = true);
    const weir_channel_options channel = WEIR_CHANNEL(.linger_ms = 1);
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    weir_loop *loop = weir_group_loop(group, 0);
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo, .workers = group,
                                        .channel = &channel, .socket = &socket),
                           &server, NULL));
    weir_address_string address = weir_address_text(weir_server_address(server));
    const weir_resolver resolver = WEIR_RESOLVER(.resolve = weir_system_resolve);
    const weir_client_options client =
        WEIR_CLIENT(.address = address.text, .done = count_connection, .arg = &connections, .loop = loop,
                    .channel = &channel, .socket = &socket, .resolver = &resolver);
    MUST(weir_connect(&client, NULL, NULL));
    MUST(weir_reconnect(&client, &WEIR_BACKOFF(.stable_ms = 9), NULL, NULL));
    MUST(weir_client_pool_new(&WEIR_CLIENT_POOL(.client = &client, .backoff = &WEIR_BACKOFF()), &pool, NULL));
    MUST(weir_client_pool_acquire(pool, count_connection, &connections, NULL));
    turn_until(loop, &connections, 3);
    MUST(weir_udp_open(
        loop, &WEIR_UDP(.address = "127.0.0.1:0", .handler = &echo, .channel = &channel, .socket = &socket),
        &udp, NULL));
    weir_channel_release(udp);
    MUST(weir_channel_open(loop, &WEIR_CARRIER(.handler = &echo, .channel = &channel), &carrier, NULL));
    weir_client_pool_free(pool);
    weir_server_free(server);
    weir_group_free(group);
}

static void add_host(weir_sim *sim, void *runs)
{
    *(int *)runs += weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "host")) != NULL;
}

static void the_simulator_takes_its_options(void **unused)
{
    int runs = 0;
    MUST(weir_sim_explore(&WEIR_SIM(.seeds = 2, .arg = &runs), add_host, NULL));
    assert_true(runs > 0);
}

#ifdef WEIR_WITH_TLS
static void tls_takes_its_options(void **unused)
{
    weir_tls_config *config;
    weir_tls_info info = WEIR_TLS_INFO;
    MUST(weir_tls_client_config_new(&WEIR_TLS(.unsafe_skip_verification = true), &config, NULL));
    weir_embedded *embedded = open_with(weir_tls_client(&WEIR_TLS_CLIENT(.config = config, .host = "a")));
    weir_channel *channel = weir_embedded_channel(embedded);
    assert_int_equal(weir_tls_get_info(channel, &info), WEIR_EAGAIN);
    /* A client's config is the wrong one, which shows that the field was found. */
    assert_int_equal(weir_pipeline_add(channel, weir_tls_detector(&WEIR_TLS_DETECTOR(.config = config))),
                     WEIR_EINVAL);
    weir_embedded_free(embedded);
    weir_tls_config_release(config);
}
#endif

#ifdef WEIR_WITH_HTTP
static int answer(weir_ctx *ctx, const weir_http_request *request, void *text)
{
    return weir_http_reply(ctx, 200, NULL, text);
}

static int add_router(weir_channel *channel, void *arg)
{
    static const weir_http_route routes[] = {
        WEIR_HTTP_ROUTE(.path = "/1", .answer = answer, .arg = "first"),
        WEIR_HTTP_ROUTE(.path = "/2", .handler = &echo),
        WEIR_HTTP_ROUTE(.path = "/:n", .answer = answer, .arg = "third"),
    };
    return weir_pipeline_add(channel, weir_http_server_codec(&WEIR_HTTP_CODEC()),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = 3)));
}

static void count_third(const weir_http_response *response, const weir_error *error, void *count)
{
    *(int *)count += response && weir_bytes_equal_text(&response->body, "third");
}

static void a_client_reaches_the_last_route(void **unused)
{
    weir_group *group;
    weir_server *server;
    weir_http_client *client;
    weir_channel *exchange;
    int answers = 0;
    char url[80];
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_router, .workers = group),
                           &server, NULL));
    snprintf(url, sizeof url, "http://127.0.0.1:%d/3", weir_address_port(weir_server_address(server)));
    weir_loop *loop = weir_group_loop(group, 0);
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = loop, .codec = &WEIR_HTTP_CODEC()), &client, NULL));
    MUST(weir_http_fetch(client, &WEIR_HTTP_FETCH(.url = url, .done = count_third, .arg = &answers), NULL));
    turn_until(loop, &answers, 1);
    MUST(weir_http_open(client, &WEIR_HTTP_EXCHANGE(.url = url, .handler = &echo), &exchange, NULL));
    weir_channel_close(exchange);
    weir_channel_release(exchange);
    weir_http_client_free(client);
    weir_server_free(server);
    weir_group_free(group);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_is_longer_only_if_it_was_grown),
        cmocka_unit_test(a_handler_is_found_and_runs_its_last_hook),
        cmocka_unit_test(stages_take_their_options),
        cmocka_unit_test(objects_take_their_options),
        cmocka_unit_test(statistics_fill_what_there_is_room_for),
        cmocka_unit_test(an_attribute_is_released),
        cmocka_unit_test(sockets_take_their_options),
        cmocka_unit_test(the_simulator_takes_its_options),
#ifdef WEIR_WITH_TLS
        cmocka_unit_test(tls_takes_its_options),
#endif
#ifdef WEIR_WITH_HTTP
        cmocka_unit_test(a_client_reaches_the_last_route),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
