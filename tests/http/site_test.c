/* A site's routes, filters and tables, with the stock filters, on an embedded channel.
 * transports: none */
#include "http/wire.h"

#include <stdio.h>
#include <weir/channel/ticket.h>
#include <weir/http/cors.h>
#include <weir/http/credentials.h>
#include <weir/http/limit.h>

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data
#define SAYS(method_, path_, name)                                                                           \
    WEIR_HTTP_ROUTE(.method = (method_), .path = (path_), .answer = say, .arg = (name))

static weir_http_site *site;
static weir_ticket *ticket;
static int additions, removals, releases;

/* Answers with its name, and what it saw. */
static int say(weir_ctx *ctx, const weir_http_request *request, void *name)
{
    weir_buf text = {0};
    const weir_bytes *user = weir_http_find(request->fields, "X-User");
    weir_buf_printf(&text, "%s %.*s ", (const char *)name, SPELL(request->target));
    weir_http_path_param(request, "id", &text);
    if (user)
        weir_buf_append_bytes(&text, user);
    weir_buf_append_bytes(&text, &request->body);
    weir_http_field own = weir_http_field_of("access-control-allow-origin", "own");
    int err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&own, 1}, .body = text.bytes));
    weir_buf_release(&text);
    return err;
}

static int deny(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_challenge(ctx, "Basic", "the \"api\"");
}

static int stamp(weir_ctx *ctx, const weir_http_request *request, void *text)
{
    MUST(weir_http_add_response_field(ctx, weir_http_field_of("X-Stamp", text)));
    return weir_http_pass(ctx, request);
}

static int decide(weir_ctx *ctx, void *arg, int status, weir_msg user)
{
    if (status)
        return status == WEIR_ECANCELED ? 0 : weir_http_reply(ctx, 403, NULL, NULL);
    weir_http_request request = *weir_http_waiting_request(ctx);
    weir_http_edit edit = {.fields = request.fields};
    MUST(weir_http_edit_printf(&edit, "X-User", "%.*s", SPELL(*weir_msg_bytes(user))));
    request.fields = edit.fields;
    int err = weir_http_pass(ctx, &request);
    weir_http_edit_release(&edit);
    return err;
}

static int ask_later(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_ctx_ticket(ctx, decide, NULL, &ticket);
}

static void admit(const char *name)
{
    weir_bytes user = weir_bytes_of_text(name);
    weir_ticket_complete(ticket, 0, &(weir_msg){&weir_bytes_type, &user});
}

static int say_nothing(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return 0;
}

static void serve(const weir_http_site_options *options)
{
    weir_error error;
    if (weir_http_site_new(options, &site, &error))
        fail_msg("%s", error.message);
    wire_open(weir_http_server_codec(NULL), weir_http_site_router(site));
}

static int tear_down(void **state)
{
    wire_close(state);
    weir_http_site_free(site);
    site = NULL;
    additions = removals = releases = 0;
    return 0;
}

static const char *ask(const char *line, const char *host, const char *fields)
{
    char text[512];
    snprintf(text, sizeof text, "%s HTTP/1.1\r\nHost: %s\r\n%s\r\n", line, host, fields);
    wire_feed(text);
    return wire_output();
}

/* `parts` are joined by "|", and must occur in that order. One that begins with "!" must not occur. */
static void expect(const char *output, const char *parts)
{
    char copy[512];
    snprintf(copy, sizeof copy, "%s", parts);
    const char *at = output;
    for (char *rest = copy, *part; (part = strsep(&rest, "|"));)
        if (*part == '!' ? strstr(output, part + 1) != NULL : !(at = strstr(at, part)))
            fail_msg("\"%s\" does not hold of:\n%s", part, output);
}

static void the_most_exact_route_wins(void **state)
{
    serve(&WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(
        WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS("GET", "/u/*rest", "star"), SAYS("GET", "/u/:id", "param"),
                                         SAYS("PUT", "/u/:id", "put"), SAYS("GET", "/u/me", "me"),
                                         SAYS("GET", "/u/:id/posts", "posts"), SAYS(NULL, "/", "root"),
                                         SAYS("OPTIONS", "*", "server"), SAYS("GET", "/a b/é", "decoded"))),
        WEIR_HTTP_GROUP(.prefix = "/v1/",
                        WEIR_HTTP_ROUTES(SAYS(NULL, NULL, "under"), SAYS("GET", "/x", "x"))),
        WEIR_HTTP_GROUP(.host = "A.example", WEIR_HTTP_ROUTES(SAYS("GET", "/", "a"))),
        WEIR_HTTP_GROUP(.host = "[::1]", WEIR_HTTP_ROUTES(SAYS("GET", "/", "six"))),
        WEIR_HTTP_GROUP(.host = "*.example", WEIR_HTTP_ROUTES(SAYS("GET", "/", "wild"))))));
    static const char *const rows[][3] = {
        {"GET /u/me", "h", "me /u/me"},
        {"GET /u/%6De?%6D=/../", "h", "me /u/me?%6D=/../"},
        {"GET /u/a%2fb", "h", "param /u/a%2Fb a/b"},
        {"GET /u/me/posts", "h", "posts /u/me/posts me"},
        {"PUT /u/me", "h", "put /u/me me"},
        {"GET /u/", "h", "star /u/"},
        {"GET /u/a/b/..//c/.", "h", "star /u/a/c/"},
        {"GET /../..", "h", "root /"},
        {"HEAD /u/me", "h", "200|Content-Length: 9|!me"},
        {"GET /u", "h", "404"},
        {"GET /U/me", "h", "404"},
        {"GET /u%2Fme", "h", "404"},
        {"POST /u/me", "h", "405|Allow: GET, HEAD, PUT, OPTIONS\r"},
        {"OPTIONS /u/me/posts", "h", "204|Allow: GET, HEAD, OPTIONS\r"},
        {"OPTIONS *", "h", "server *"},
        {"GET /a%20b/%c3%a9", "h", "decoded /a%20b/%C3%A9"},
        {"GET /v1", "h", "under"},
        {"GET /v1/x", "h", "x /v1/x"},
        {"POST /v1/x", "h", "under"},
        {"GET /v10", "h", "404"},
        {"GET /", "a.EXAMPLE.:8080", "a /"},
        {"GET http://a.example", "h", "a /"},
        {"GET /", "b.a.example", "wild /"},
        {"GET /", "example", "root /"},
        {"GET /", "[::1]:80", "six /"},
        {"GET /u/me", "a.example", "me /"},
        {"GET /", "%61.example", "400|host"},
        {"GET /", "a.example,b", "400|comma"},
        {"GET /%zz", "h", "400|escape"},
        {"GET /%0", "h", "400|escape"},
        {"GET /%00", "h", "400|%00"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect(ask(rows[i][0], rows[i][1], ""), rows[i][2]);
}

static void no_spelling_of_a_guarded_path_passes(void **state)
{
    serve(&WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(.prefix = "/api", WEIR_HTTP_FILTERS({deny})),
                                           WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS(NULL, NULL, "origin"))))));
    static const char *const denied[] = {"/api",
                                         "/api/",
                                         "/api?x",
                                         "/web/../api",
                                         "/web/%2e%2E/api",
                                         "/web/.%2e/api/x",
                                         "//api",
                                         "/./api",
                                         "/../api",
                                         "/%61pi",
                                         "/API",
                                         "/api%2Fx",
                                         "/%2Fapi",
                                         "/\\api",
                                         "/api\\x",
                                         "/api;v=1/x",
                                         "/;x/api",
                                         "/%2561pi",
                                         "/api./x",
                                         "/api%20/x",
                                         "/api%3Fx",
                                         "/a%09pi",
                                         "/web//../api",
                                         "http://h/web/../api"};
    static const char *const refused[] = {"/web/..%2Fapi",
                                          "/web%2F..%2Fapi",
                                          "/web/..%5capi",
                                          "/web\\..\\api",
                                          "/web/..;/api",
                                          "/web/..%20/api",
                                          "/web/%252e%252e/api",
                                          "/web/%25%32%65./api",
                                          "/web/%c0%ae%c0%ae/api",
                                          "/;a%2Fb/api",
                                          "/api#x",
                                          "/web/.%09./api",
                                          "/web/..%00/api"};
    static const char *const served[] = {"/apis",       "/web/api", "/api/../web", "/web/a%2Fb",
                                         "/web/100%25", "/web/a;b", "/web/...",    "/.well-known/a..b"};
    const struct {
        const char *const *targets;
        size_t count;
        const char *outcome;
    } kinds[] = {{denied, COUNT_OF(denied), "401|Basic realm=\"the \\\"api\\\"\", charset=\"UTF-8\""},
                 {refused, COUNT_OF(refused), "400"},
                 {served, COUNT_OF(served), "origin /|!/../"}};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < kinds[kind].count; i++) {
            char line[64];
            snprintf(line, sizeof line, "GET %s", kinds[kind].targets[i]);
            wire_open(weir_http_server_codec(NULL), weir_http_site_router(site));
            expect(ask(line, "h", ""), kinds[kind].outcome);
        }
    }
}

/* No codec lets one through, but a program may make a request of its own. */
static void a_nul_in_a_path_is_refused(void **state)
{
    weir_bytes target = weir_bytes_of("/api\0/a", 7);
    weir_buf normal = {0};
    assert_int_equal(weir_http_normalize_target(&target, &normal, NULL), WEIR_EINVAL);
    weir_buf_release(&normal);
}

static void every_group_that_covers_runs_in_listed_order(void **state)
{
    serve(&WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(
        WEIR_HTTP_GROUP(.prefix = "/a/b", WEIR_HTTP_FILTERS({stamp, "one"}, {stamp, "two"})),
        WEIR_HTTP_GROUP(.host = "*.example", WEIR_HTTP_FILTERS({stamp, "three"})),
        WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({stamp, "four"})),
        WEIR_HTTP_GROUP(.host = "x.example", .prefix = "/a", WEIR_HTTP_FILTERS({stamp, "five"})))));
    expect(ask("GET /a/b/c", "x.example", ""), "404|one|two|three|four|five");
    expect(ask("GET /a/c", "y.example", ""), "three|four|!one|!five");
    expect(ask("OPTIONS *", "h", ""), "four|!three");
}

static void a_filter_may_answer_later(void **state)
{
    serve(&WEIR_HTTP_SITE(
        WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({stamp, "s"}, {ask_later}, {ask_later}),
                                         WEIR_HTTP_ROUTES(SAYS(NULL, "/:id", "it"))))));
    for (int aggregates = 0; aggregates < 2; aggregates++) {
        if (aggregates)
            wire_open(weir_http_server_codec(NULL), weir_http_aggregator(NULL), weir_http_site_router(site));
        wire_feed("POST /x/../a HTTP/1.1\r\nHost: h\r\nX-User: forged\r\nContent-Length: 2\r\n\r\nup"
                  "POST /b HTTP/1.1\r\nHost: h\r\nContent-Length: 4\r\n\r\nlost"
                  "GET /c HTTP/1.1\r\nHost: h\r\n\r\n");
        admit("first");
        assert_string_equal(wire_output(), "");
        admit("ann");
        expect(wire_output(), "200|X-Stamp: s|it /a aannup");
        weir_ticket_complete(ticket, -EACCES, NULL);
        expect(wire_output(), "403|X-Stamp: s");
        admit("first");
        assert_string_equal(wire_output(), "");
        admit("bob");
        expect(wire_output(), "it /c cbob|!lost");
    }
    assert_string_equal(ask("PUT /d", "h", "Expect: 100-continue\r\nContent-Length: 0\r\n"), "");
    wire_close(NULL);
    admit("too late");
}

static void a_filter_that_never_decides_is_given_up(void **state)
{
    serve(&WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(
        WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({say_nothing}), WEIR_HTTP_ROUTES(SAYS(NULL, NULL, "it"))))));
    assert_string_equal(ask("PUT /", "h", "Expect: 100-continue\r\nContent-Length: 1\r\n"), "");
    weir_embedded_advance(wire.embedded, 29999);
    assert_string_equal(wire_output(), "");
    weir_embedded_advance(wire.embedded, 1);
    expect(wire_output(), "504|!it /|!100 Continue");
    assert_true(wire_is_closed());
}

static void a_decision_after_the_timeout_serves_nothing(void **state)
{
    serve(&WEIR_HTTP_SITE(.filter_timeout_ms = 10,
                          WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({ask_later}),
                                                           WEIR_HTTP_ROUTES(SAYS(NULL, NULL, "it"))))));
    wire_feed("GET /a HTTP/1.1\r\nHost: h\r\n\r\nGET /b HTTP/1.1\r\nHost: h\r\n\r\n");
    weir_embedded_advance(wire.embedded, 10);
    admit("ann");
    expect(wire_output(), "504|!it /");
    assert_true(wire_is_closed());
}

static int count_addition(weir_ctx *ctx)
{
    additions++;
    return 0;
}

static void count_removal(weir_ctx *ctx)
{
    assert_non_null(strchr(weir_ctx_arg(ctx), 't'));
    removals++;
}

static int answer_at_end(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request && weir_http_find(request->fields, "Upgrade"))
        return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 101));
    return weir_msg_http_end(msg) ? weir_http_reply(ctx, 200, NULL, weir_ctx_arg(ctx)) : 0;
}

static const weir_handler streamer =
    WEIR_HANDLER(.added = count_addition, .removed = count_removal, .read = answer_at_end);

static void release_text(void *text)
{
    releases++;
    weir_free(text);
}

static void install(const char *name)
{
    char *text = weir_strdup(name), path[] = "/lasting";
    const weir_http_site_options *options =
        &WEIR_HTTP_SITE(.release = release_text, .arg = text,
                        WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(
                            WEIR_HTTP_ROUTE(.path = path, .handler = &streamer, .arg = text, .lasting = true),
                            WEIR_HTTP_ROUTE(.path = "/once", .handler = &streamer, .arg = text),
                            SAYS(NULL, "/say", text)))));
    if (site)
        MUST(weir_http_site_replace(site, options, NULL));
    else
        serve(options);
    explicit_bzero(path, sizeof path);
}

static void a_lasting_handler_stays_until_another_is_needed(void **state)
{
    install("text");
    static const struct {
        const char *line;
        int additions, removals;
    } steps[] = {{"GET /lasting", 1, 0}, {"GET /lasting", 1, 0}, {"GET /none", 1, 0},
                 {"GET /once", 2, 2},    {"GET /lasting", 3, 2}, {"GET /say", 3, 3}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        expect(ask(steps[i].line, "h", ""), i == 2 ? "404" : "200|\r\n\r\ntext");
        assert_int_equal(additions, steps[i].additions);
        assert_int_equal(removals, steps[i].removals);
    }
}

static void a_table_lasts_as_long_as_its_requests(void **state)
{
    install("first");
    assert_string_equal(ask("PUT /lasting", "h", "Content-Length: 1\r\n"), "");
    install("unused text");
    install("third");
    assert_int_equal(releases, 1);
    wire_feed("xGET /lasting HTTP/1.1\r\nHost: h\r\n\r\n");
    expect(wire_output(), "first|third");
    assert_int_equal(releases, 2);

    expect(ask("GET /once", "h", "Connection: upgrade\r\nUpgrade: x\r\n"), "101");
    assert_null(weir_pipeline_find(wire.channel, "http-site"));
    install("fourth");
    weir_embedded_advance(wire.embedded, 1);
    assert_int_equal(releases, 2);
    wire_close(NULL);
    assert_int_equal(releases, 3);
    assert_int_equal(removals, additions);
}

static void bad_tables_are_refused_in_words(void **state)
{
    const struct {
        weir_http_group group;
        const char *words;
    } rows[] = {
        {WEIR_HTTP_GROUP(.host = "a:80"), "group 0|port"},
        {WEIR_HTTP_GROUP(.host = "https://a"), "scheme"},
        {WEIR_HTTP_GROUP(.host = "a.*"), "one name"},
        {WEIR_HTTP_GROUP(.prefix = "api"), "slash"},
        {WEIR_HTTP_GROUP(.prefix = "/api/*"), "parameter"},
        {WEIR_HTTP_GROUP(.prefix = "/a/../b"), "dot"},
        {WEIR_HTTP_GROUP(.filters = &(weir_http_filter){deny}), "count"},
        {WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({NULL})), "function"},
        {WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS("GET", "/:a", ""), SAYS("GET", "/:b", ""))),
         "route 1|earlier"},
        {WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS("get", "/", ""))), "capitals"},
        {WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS("GET", "/a//b", ""))), "empty"},
        {WEIR_HTTP_GROUP(.prefix = "/a", WEIR_HTTP_ROUTES(SAYS("GET", "b", ""))), "slash"},
        {WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(WEIR_HTTP_ROUTE(.path = "/"))), "answer"},
        {{0}, "WEIR_HTTP_GROUP"},
    };
    install("text");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        weir_error error;
        assert_int_equal(weir_http_site_replace(site,
                                                &WEIR_HTTP_SITE(.groups = &rows[i].group, .group_count = 1,
                                                                .release = release_text),
                                                &error),
                         WEIR_EINVAL);
        expect(error.message, rows[i].words);
    }
    assert_int_equal(releases, 0);
    expect(ask("GET /say", "h", ""), "text");
}

static int key_of_token(weir_ctx *ctx, const weir_http_request *request, void *arg, weir_buf *key)
{
    weir_bytes token;
    int err = weir_http_bearer_token(request->fields, &token);
    return err ? err : weir_buf_append_bytes(key, &token);
}

static void a_limit_says_when_to_come_back(void **state)
{
    weir_http_limiter *limiter;
    assert_int_equal(weir_http_limiter_new(NULL, &limiter, NULL), WEIR_EINVAL);
    MUST(weir_http_limiter_new(
        &WEIR_HTTP_LIMITER(.requests = 6, .period_ms = 60000, .burst = 2, .key = key_of_token), &limiter,
        NULL));
    serve(&WEIR_HTTP_SITE(
        WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({weir_http_limit_filter, limiter})))));
    const char *ann = "Authorization: Bearer ann\r\n";
    expect(ask("GET /", "h", ann), "404");
    expect(ask("GET /", "h", ann), "404");
    expect(ask("GET /", "h", ann), "429|Retry-After: 10\r");
    expect(ask("GET /", "h", "Authorization: Bearer bob\r\n"), "404");
    for (int i = 0; i < 3; i++)
        expect(ask("GET /", "h", ""), "404");
    weir_embedded_advance(wire.embedded, 9999);
    expect(ask("GET /", "h", ann), "429|Retry-After: 1\r");
    weir_embedded_advance(wire.embedded, 1);
    expect(ask("GET /", "h", ann), "404");
    expect(ask("GET /", "h", ann), "429");
    weir_http_limiter_free(limiter);
}

static void a_flood_of_keys_frees_no_heavy_user(void **state)
{
    weir_http_limiter *limiter;
    MUST(weir_http_limiter_new(&WEIR_HTTP_LIMITER(.requests = 5, .max_keys = 64), &limiter, NULL));
    wire_open(weir_http_server_codec(NULL));
    weir_loop *loop = weir_ctx_loop(wire.ctx);
    weir_bytes heavy = TEXT("heavy");
    for (int i = 0; i < 5; i++)
        MUST(weir_http_limiter_take(limiter, loop, &heavy));
    for (uint32_t i = 0; i < 100000; i++)
        MUST(weir_http_limiter_take(limiter, loop, &(weir_bytes){(const uint8_t *)&i, sizeof i, NULL}));
    assert_int_equal(weir_http_limiter_take(limiter, loop, &heavy), 200);
    weir_http_limiter_free(limiter);
}

static void cors_answers_preflights_and_marks_every_response(void **state)
{
    weir_http_cors *named, *open;
    MUST(weir_http_cors_new(&WEIR_HTTP_CORS(.origins = "https://a.example/, http://b:81", .methods = "PUT",
                                            .headers = "X-A, Authorization", .exposed = "X-B",
                                            .credentials = true),
                            &named, NULL));
    MUST(weir_http_cors_new(&WEIR_HTTP_CORS(.origins = "*", .methods = "*", .headers = "*"), &open, NULL));
    serve(&WEIR_HTTP_SITE(
        WEIR_HTTP_GROUPS(WEIR_HTTP_GROUP(.host = "named", WEIR_HTTP_FILTERS({weir_http_cors_filter, named})),
                         WEIR_HTTP_GROUP(.host = "open", WEIR_HTTP_FILTERS({weir_http_cors_filter, open})),
                         WEIR_HTTP_GROUP(.prefix = "/api", WEIR_HTTP_FILTERS({deny})),
                         WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(SAYS(NULL, NULL, "it"))))));
#define FROM_A "Origin: https://a.example\r\n"
#define ASKS "Access-Control-Request-"
    static const char *const rows[][4] = {
        {"GET /", "named", FROM_A,
         "Vary: Origin|Origin: https://a.example\r|Credentials: true|Expose-Headers: X-B|!own"},
        {"GET /api", "named", FROM_A, "401|Allow-Origin: https://a.example\r"},
        {"GET /", "named", "Origin: https://a.example.org\r\n", "200|Vary: Origin|!Access-Control|!own"},
        {"GET /", "named", "Origin: null\r\n", "200|!Access-Control"},
        {"GET /", "named", "", "200|Vary: Origin|!Access-Control"},
        {"GET /", "other", FROM_A, "200|own|!Vary"},
        {"GET /", "open", "", "Allow-Origin: *\r|!Vary|!Credentials"},
        {"OPTIONS /", "named", FROM_A, "200|it /"},
        {"OPTIONS /api", "named", FROM_A ASKS "Method: PUT\r\n" ASKS "Headers: authorization,x-a\r\n",
         "204|Credentials: true|Methods: PUT|Headers: authorization,x-a|Max-Age: 600\r"},
        {"OPTIONS /", "named", FROM_A ASKS "Method: DELETE\r\n", "403|method|!Allow-"},
        {"OPTIONS /", "named", FROM_A ASKS "Method: GET\r\n" ASKS "Headers: x-a, x-c\r\n",
         "403|header|!Allow-"},
        {"OPTIONS /", "named", "Origin: http://b\r\n" ASKS "Method: GET\r\n", "403|origin|!Allow-"},
        {"OPTIONS /", "open", FROM_A ASKS "Method: PATCH\r\n" ASKS "Headers: x-c\r\n",
         "204|Origin: *|PATCH|x-c"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect(ask(rows[i][0], rows[i][1], rows[i][2]), rows[i][3]);
    weir_http_cors_free(named);
    weir_http_cors_free(open);

    static const char *const bad[] = {
        NULL, " , ", "*", "null", "a.example", "https://*.example", "https://a/path"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(
            weir_http_cors_new(&WEIR_HTTP_CORS(.origins = bad[i], .credentials = true), &named, NULL),
            WEIR_EINVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_most_exact_route_wins, tear_down),
        cmocka_unit_test_teardown(no_spelling_of_a_guarded_path_passes, tear_down),
        cmocka_unit_test_teardown(a_nul_in_a_path_is_refused, tear_down),
        cmocka_unit_test_teardown(every_group_that_covers_runs_in_listed_order, tear_down),
        cmocka_unit_test_teardown(a_filter_may_answer_later, tear_down),
        cmocka_unit_test_teardown(a_filter_that_never_decides_is_given_up, tear_down),
        cmocka_unit_test_teardown(a_decision_after_the_timeout_serves_nothing, tear_down),
        cmocka_unit_test_teardown(a_lasting_handler_stays_until_another_is_needed, tear_down),
        cmocka_unit_test_teardown(a_table_lasts_as_long_as_its_requests, tear_down),
        cmocka_unit_test_teardown(bad_tables_are_refused_in_words, tear_down),
        cmocka_unit_test_teardown(a_limit_says_when_to_come_back, tear_down),
        cmocka_unit_test_teardown(a_flood_of_keys_frees_no_heavy_user, tear_down),
        cmocka_unit_test_teardown(cors_answers_preflights_and_marks_every_response, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
