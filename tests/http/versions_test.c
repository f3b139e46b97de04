/* The same exchanges in every version of HTTP: weir's client and server, each against what the other must
 * see. A new version adds its row to `versions`. */
#include "http/wire.h"

#include <stdio.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif
#ifdef WEIR_WITH_HTTP3
#include "support/certificates.h"

#include <weir/http3.h>
#endif

static int set_up_exchange(weir_channel *channel, void *arg);
static size_t run_on_tcp(weir_group *group);

static int serve_http1(weir_channel *connection, void *arg)
{
    int err = weir_pipeline_add(connection, weir_http_server_codec(NULL));
    return err ? err : set_up_exchange(connection, arg);
}

#ifdef WEIR_WITH_HTTP2
static int serve_http2(weir_channel *connection, void *arg)
{
    return weir_pipeline_add(connection, weir_http2_server(&WEIR_HTTP2(.setup = set_up_exchange)));
}
#endif

#ifdef WEIR_WITH_HTTP3
static size_t run_on_quic(weir_group *group);

static int serve_http3(weir_channel *connection, void *arg)
{
    return weir_pipeline_add(connection, weir_http3_server(&WEIR_HTTP3(.setup = set_up_exchange)));
}
#endif

static const struct version {
    const char *name;
    int number;
    weir_setup *serve;
    const weir_http_multiplexer *multiplexer;
    size_t (*run)(weir_group *group);
} versions[] = {
    {"HTTP/1.1", 11, serve_http1, NULL, run_on_tcp},
#ifdef WEIR_WITH_HTTP2
    {"HTTP/2", 20, serve_http2, &weir_http2_multiplexer, run_on_tcp},
#endif
#ifdef WEIR_WITH_HTTP3
    {"HTTP/3", 30, serve_http3, NULL, run_on_quic},
#endif
};

/*
 * Each side has a script of steps, joined by "; ". The client's runs at once, and the server's at the end of
 * the request, or at its head if it begins with "early". A step is:
 *   head WORD...   whole WORD...   a message: a method or status, /target, length=N, 'body,
 *                                  name:value for a field, and +name:value for a trailer
 *   'text   end WORD...   close   timeout=MS   wait (for the next head or piece that is read)
 * Each side's journal has what it read, and each step that failed with its error.
 */
static const struct exchange {
    const char *name, *client, *server, *server_sees, *client_sees;
    const char *url_end;
    bool aggregates;
} exchanges[] = {
    {"the defaults", "whole", "whole", "GET / bodiless; end", "200 bodiless; end"},
    {"a query with no path", "whole", "whole", "GET /?a=1 bodiless; end", "200 bodiless; end", "?a=1"},
    {"whole bodies", "whole POST /a 'up X-A:b", "whole 201 'down X-C:d", "POST /a length=2 x-a:b; 'up; end",
     "201 length=4 x-c:d; 'down; end"},
    {"an empty POST", "whole POST", "whole 'a", "POST / bodiless; end", "200 length=1; 'a; end"},
    {"counted pieces", "head PUT length=4; 'ab; 'cd; end", "head length=2; 'e; 'f; end",
     "PUT / length=4; 'abcd; end", "200 length=2; 'ef; end"},
    {"trailers", "head POST; 'a; end +X-T:1", "head; 'b; end +X-U:2", "POST /; 'a; end x-t:1",
     "200; 'b; end x-u:2"},
    {"trailers with no body", "whole POST +X-T:1", "head; end +X-U:2", "POST /; end x-t:1", "200; end x-u:2"},
    {"space around values", "whole X-A:\tb\t", "whole X-C:\td\t", "GET / bodiless x-a:b; end",
     "200 bodiless x-c:d; end"},
    {"framing fields are the codec's", "whole POST 'a Content-Length:9 Transfer-Encoding:gzip",
     "whole 'b Content-Length:9 Transfer-Encoding:gzip", "POST / length=1; 'a; end", "200 length=1; 'b; end"},
    {"HEAD, whole", "whole HEAD", "whole 'four", "HEAD / bodiless; end", "200 length=4 bodiless; end"},
    {"HEAD, by length", "whole HEAD", "whole length=7", "HEAD / bodiless; end", "200 length=7 bodiless; end"},
    {"HEAD, streamed", "whole HEAD", "head length=2; 'long; end", "HEAD / bodiless; end",
     "200 length=2 bodiless; end"},
    {"204", "whole", "whole 204 'lost", "GET / bodiless; end", "204 bodiless; end"},
    {"304", "whole", "whole 304 length=7 'lost", "GET / bodiless; end", "304 length=7 bodiless; end"},
    {"interim responses", "whole", "whole 103 X-A:b; whole 'c", "GET / bodiless; end",
     "103 bodiless x-a:b; 200 length=1; 'c; end"},
    {"100 Continue", "head POST Expect:100-continue; wait; 'a; end", "whole", "POST /; 'a; end",
     "100 bodiless; 200 bodiless; end"},
    {"a streamed success continues first", "head POST Expect:100-continue; wait; 'a; end",
     "early; head; wait; end", "POST /; 'a; end", "100 bodiless; 200; end"},
    {"a refusal does not", "head POST Expect:100-continue", "early; whole 403", "POST /",
     "403 bodiless; end"},
    {"an unknown expectation", "whole Expect:wonders", "whole", "", "417"},
    {"a body against its length", "head POST length=2 Expect:100-continue; wait; 'abc; 'a; end; 'b; end",
     "head length=2; 'cde; 'c; end; 'd; end", "POST / length=2; 'ab; end; 'cde ETOOLONG; end ETRUNCATED",
     "100 bodiless; 'abc ETOOLONG; end ETRUNCATED; 200 length=2; 'cd; end"},
    {"writes out of turn", "whole", "'a; end; head; head; end",
     "GET / bodiless; end; 'a EINVAL; end EINVAL; head EINVAL", "200; end"},
    {"bad heads", "whole G@T; whole /a\tb; whole X-A:\n; whole X@:a; whole",
     "whole 99; whole 1000; whole 101; whole X-A:\r; whole +X@:a; whole",
     "GET / bodiless; end; whole EINVAL; whole EINVAL; whole EINVAL; whole EINVAL; whole EINVAL",
     "whole EINVAL; whole EINVAL; whole EINVAL; whole EINVAL; 200 bodiless; end"},
    {"a bad trailer in a whole request", "whole POST 'a +X@:a; whole", "whole", "GET / bodiless; end",
     "whole EINVAL; 200 bodiless; end"},
    {"closing before an answer", "whole", "close", "GET / bodiless; end",
     "500 length=21; 'Internal Server Error; end"},
    {"closing in mid-body", "head POST; 'a", "early; head; 'b; wait; close", "POST /; 'a", "200; 'b; error"},
    {"a timeout for one exchange", "head POST", "early; timeout=20", "POST /; error", "408"},
    {"a tunnel", "whole CONNECT /a:1; wait; 'up", "early; whole; wait; 'down; close",
     "CONNECT a:1; upgrade; 'up", "200; 'down"},
    {"a tunnel behind the aggregator", "whole CONNECT /a:1; wait; 'up", "early; whole; wait; 'down; close",
     "CONNECT a:1; upgrade; 'up", "200; 'down", .aggregates = true},
    {"a tunnel to no port", "whole CONNECT /a", "whole", "", "400"},
    {"the aggregator", "head POST; 'a; 'b; end +X-T:1", "early; whole", "POST /; 'ab; end x-t:1",
     "200 bodiless; end", .aggregates = true},
};

struct side {
    char script[256], *rest, journal[512];
    bool is_client, in_piece, waits, gone;
};

static const struct version *version;
static const struct exchange *exchange;
static struct side client, server;

static void WEIR_PRINTF(2, 3) append(struct side *side, const char *format, ...)
{
    size_t len = strlen(side->journal);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(side->journal + len, sizeof side->journal - len, format, arguments);
    va_end(arguments);
}

static void begin_line(struct side *side, const char *text)
{
    append(side, "%s%s", *side->journal ? "; " : "", text);
    side->in_piece = false;
}

static int write_message(weir_ctx *ctx, const struct side *side, const char *verb, char *words)
{
    weir_http_request request = WEIR_HTTP_REQUEST();
    weir_http_field fields[4], trailers[4];
    weir_http_response response = WEIR_HTTP_RESPONSE(.fields = {fields}, .trailers = {trailers});
    for (char *word, *colon; (word = strtok_r(words, " ", &words));) {
        if (*word == '\'') {
            response.body = weir_bytes_of_text(word + 1);
        } else if (*word == '/') {
            request.target = weir_bytes_of_text(word + weir_bytes_equal_text(&request.method, "CONNECT"));
        } else if ((colon = strchr(word, ':'))) {
            *colon = '\0';
            *(*word == '+' ? &trailers[response.trailers.count++] : &fields[response.fields.count++]) =
                weir_http_field_of(word + (*word == '+'), colon + 1);
        } else if (strncmp(word, "length=", 7) == 0) {
            response.content_length = strtoul(word + 7, NULL, 10);
        } else {
            request.method = weir_bytes_of_text(word);
            response.status = atoi(word);
        }
    }
    if (strcmp(verb, "end") == 0)
        return weir_http_end(ctx, &response.trailers);
    bool whole = strcmp(verb, "whole") == 0;
    if (!side->is_client)
        return whole ? weir_http_respond(ctx, &response) : weir_http_begin_response(ctx, &response);
    request.fields = response.fields;
    request.trailers = response.trailers;
    request.body = response.body;
    request.content_length = response.content_length;
    return weir_ctx_write(
        ctx, weir_msg_of(whole ? &weir_http_whole_request_type : &weir_http_request_type, &request));
}

static void run_script(weir_ctx *ctx, struct side *side)
{
    side->waits = false;
    for (char *step; !side->waits && (step = strtok_r(side->rest, ";", &side->rest));) {
        const char *verb = strtok_r(step, " ", &step);
        int err = 0;
        if (*verb == '\'')
            err = weir_ctx_write_text(ctx, verb + 1);
        else if (strcmp(verb, "close") == 0)
            err = weir_ctx_close(ctx);
        else if (strncmp(verb, "timeout=", 8) == 0)
            err = weir_http_set_timeouts(ctx,
                                         &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = strtoul(verb + 8, NULL, 10)));
        else if (strcmp(verb, "wait") == 0)
            side->waits = true;
        else if (strcmp(verb, "early") != 0)
            err = write_message(ctx, side, verb, step);
        if (!err)
            continue;
        begin_line(side, verb);
        append(side, " %s",
               err == WEIR_EINVAL       ? "EINVAL"
               : err == WEIR_ETOOLONG   ? "ETOOLONG"
               : err == WEIR_ETRUNCATED ? "ETRUNCATED"
                                        : weir_strerror(err));
    }
}

static void note_fields(struct side *side, weir_http_fields fields)
{
    for (const weir_http_field *field = fields.items; field && field < fields.items + fields.count; field++)
        if (field->name.len == 3 && (field->name.data[0] | 0x20) == 'x')
            append(side, " x-%c:%.*s", field->name.data[2] | 0x20, (int)field->value.len, field->value.data);
}

static void note_head(struct side *side, int number, uint64_t length, bool bodiless, weir_http_fields fields)
{
    assert_int_equal(number, version->number);
    if (length)
        append(side, " length=%d", (int)length);
    /* The head of a tunnel may or may not count its bytes as a body. */
    if (bodiless && !strstr(exchange->client, "CONNECT"))
        append(side, " bodiless");
    note_fields(side, fields);
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct side *side = weir_ctx_arg(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_bytes *piece = request && request->body.len ? &request->body : weir_msg_bytes(msg);
    if (request) {
        begin_line(side, "");
        append(side, "%.*s %.*s", (int)request->method.len, request->method.data, (int)request->target.len,
               request->target.data);
        note_head(side, request->version, request->content_length, request->bodiless, request->fields);
    } else if (response) {
        begin_line(side, "");
        append(side, "%d", response->status);
        /* A refusal by the codec itself has a body in some versions, so only its status counts. */
        if (strlen(exchange->client_sees) == 3)
            return weir_ctx_close(ctx);
        note_head(side, response->version, response->content_length, response->bodiless, response->fields);
    }
    if (piece) {
        if (!side->in_piece)
            begin_line(side, "'");
        append(side, "%.*s", (int)piece->len, piece->data);
        side->in_piece = true;
    }
    const weir_http_fields *end =
        request && request->trailers.count ? &request->trailers : weir_msg_http_end(msg);
    if (end) {
        begin_line(side, "end");
        note_fields(side, *end);
    }
    bool begins = !side->is_client && (strstr(exchange->server, "early") ? request != NULL : end != NULL);
    if (begins || (side->waits && !end))
        run_script(ctx, side);
    return 0;
}

static int active(weir_ctx *ctx)
{
    struct side *side = weir_ctx_arg(ctx);
    side->gone = false;
    if (side->is_client)
        run_script(ctx, side);
    return 0;
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    if (msg.type == &weir_http_upgrade_event && weir_ctx_arg(ctx) == &server)
        begin_line(&server, "upgrade");
    return weir_ctx_fire_event(ctx, msg);
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    /* Once the client has what it came for, how it leaves is not the subject. */
    if (weir_ctx_arg(ctx) == &client || error->code == WEIR_ETIMEDOUT)
        begin_line(weir_ctx_arg(ctx), "error");
    return weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    ((struct side *)weir_ctx_arg(ctx))->gone = true;
}

static const weir_handler actor = WEIR_HANDLER(.name = "actor", .active = active, .removed = removed,
                                               .read = read_message, .event = event, .error = take_error);

static int set_up_exchange(weir_channel *channel, void *arg)
{
    int err = exchange->aggregates ? weir_pipeline_add(channel, weir_http_aggregator(NULL)) : 0;
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&actor, &server));
}

static void begin_side(struct side *side, const char *script)
{
    *side = (struct side){.is_client = side == &client, .rest = side->script, .gone = true};
    snprintf(side->script, sizeof side->script, "%s", script);
}

static void run_until_gone(weir_loop *loop, const struct side *side)
{
    for (uint64_t start_ms = weir_loop_now_ms(loop); !side->gone;) {
        MUST(weir_loop_run_once(loop, 100));
        if (weir_loop_now_ms(loop) - start_ms > TEST_PATIENCE_MS)
            fail_msg("%s, %s: stuck at \"%s\" and \"%s\"", version->name, exchange->name, server.journal,
                     client.journal);
    }
}

/* Returns whether both sides saw what they should. */
static bool run_exchange(weir_http_client_options options, const char *scheme, const weir_address *address)
{
    begin_side(&client, exchange->client);
    begin_side(&server, exchange->server);
    weir_http_client *pool;
    MUST(weir_http_client_new(&options, &pool, NULL));
    char url[200];
    snprintf(url, sizeof url, "%s://%s%s", scheme, weir_address_text(address).text,
             exchange->url_end ? exchange->url_end : "");
    weir_loop *loop = weir_http_client_loop(pool);
    MUST(weir_http_open(
        pool,
        &WEIR_HTTP_EXCHANGE(.url = url, .version = options.http3 ? 30 : 0, .handler = &actor, .arg = &client),
        NULL, NULL));
    run_until_gone(loop, &client);
    weir_http_client_free(pool);
    run_until_gone(loop, &server);
    if (strcmp(server.journal, exchange->server_sees) == 0 &&
        strcmp(client.journal, exchange->client_sees) == 0)
        return true;
    print_error("%s, %s: the server saw \"%s\", and the client \"%s\"\n", version->name, exchange->name,
                server.journal, client.journal);
    return false;
}

/* These three return how many exchanges went wrong. */
static size_t run_table(weir_http_client_options options, const char *scheme, const weir_address *address)
{
    size_t wrong = 0;
    for (exchange = exchanges; exchange < exchanges + COUNT_OF(exchanges); exchange++)
        wrong += !run_exchange(options, scheme, address);
    return wrong;
}

static size_t run_on_tcp(weir_group *group)
{
    weir_server *listener;
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = version->serve, .workers = group),
                           &listener, NULL));
    size_t wrong = run_table(WEIR_HTTP_CLIENT(.group = group, .multiplexer = version->multiplexer,
                                              .prior_knowledge = version->multiplexer != NULL),
                             "http", weir_server_address(listener));
    weir_server_free(listener);
    return wrong;
}

#ifdef WEIR_WITH_HTTP3
static size_t run_on_quic(weir_group *group)
{
    const struct certificate *own = certificate_localhost();
    weir_tls_config *server_tls, *client_tls;
    weir_quic_server *listener;
    MUST(weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key), &server_tls,
                                    NULL));
    MUST(weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert), &client_tls, NULL));
    MUST(weir_quic_server_start(&WEIR_QUIC_SERVER(.address = "127.0.0.1:0", .tls = server_tls,
                                                  .alpn = WEIR_HTTP3_ALPN, .setup = version->serve,
                                                  .workers = group),
                                &listener, NULL));
    size_t wrong = run_table(WEIR_HTTP_CLIENT(.group = group, .http3 = &weir_http3_dialer, .tls = client_tls),
                             "https", weir_quic_server_address(listener));
    weir_quic_server_free(listener);
    weir_tls_config_release(server_tls);
    weir_tls_config_release(client_tls);
    return wrong;
}
#endif

static void every_exchange_is_the_same_in_every_version(void **unused)
{
    size_t wrong = 0;
    for (version = versions; version < versions + COUNT_OF(versions); version++) {
        weir_group *group;
        MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
        wrong += version->run(group);
        weir_group_free(group);
    }
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_exchange_is_the_same_in_every_version)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
