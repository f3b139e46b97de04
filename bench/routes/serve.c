/* serve.c: the processor time of a request to a site of ROUTES routes, with no socket. Each request goes to
 * another route than the last. "bytes" are read by the codec of HTTP/1.1, and "heads" go straight to the
 * router. */
#include "loop/measure.h"

#include <weir/http.h>

enum { TARGETS = 1000, TEXT_BYTES = 96, REQUESTS_PER_TURN = 64 };

static size_t count, answered;
static bool has_codec;
static weir_http_site *site;

static int answer(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    answered++;
    return weir_http_reply(ctx, 200, "text/plain", "Hello, World!");
}

static int discard(weir_ctx *ctx, weir_msg msg)
{
    return 0;
}

static void make_site(void)
{
    static char paths[TARGETS][TEXT_BYTES];
    static weir_http_route routes[TARGETS];
    for (size_t i = 0; i < count; i++) {
        snprintf(paths[i], TEXT_BYTES, "/service%03zu/%s/:id", i / 2, i % 2 ? "users" : "items");
        routes[i] = (weir_http_route)WEIR_HTTP_ROUTE(.method = "GET", .path = paths[i], .answer = answer);
    }
    MUST(weir_http_site_new(&WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(
                                WEIR_HTTP_GROUP(.prefix = "/api", .routes = routes, .route_count = count))),
                            &site, NULL) == 0);
}

static weir_ctx *open_pipeline(void)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "carrier", .write = discard);
    weir_ctx *head;
    MUST(weir_channel_open(weir_loop_current(), &WEIR_CARRIER(.handler = &carrier), &head, NULL) == 0);
    MUST(!has_codec || weir_pipeline_add(weir_ctx_channel(head), weir_http_server_codec(NULL)) == 0);
    MUST(weir_pipeline_add(weir_ctx_channel(head), weir_http_site_router(site)) == 0);
    weir_ctx_fire_active(head);
    return head;
}

/* A few in each turn, so that the channel stays within its share. */
static void send_some(void *arg, int status)
{
    static char texts[TARGETS][TEXT_BYTES];
    static weir_bytes inputs[TARGETS];
    static weir_ctx *head;
    for (size_t i = 0; i < TARGETS && !head; i++) {
        size_t route = i * 7919 % count;
        snprintf(texts[i], TEXT_BYTES, "%s/api/service%03zu/%s/42%s", has_codec ? "GET " : "", route / 2,
                 route % 2 ? "users" : "items", has_codec ? " HTTP/1.1\r\nHost: a\r\n\r\n" : "");
        inputs[i] = weir_bytes_of_text(texts[i]);
    }
    head = head ? head : open_pipeline();
    weir_http_request request = WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("GET"), .bodiless = true);
    for (size_t i = 0; i < REQUESTS_PER_TURN && !weir_ctx_is_paused(head); i++) {
        size_t before = answered;
        request.target = inputs[answered % TARGETS];
        weir_ctx_fire_read(head, has_codec ? weir_msg_of_bytes(&request.target)
                                           : weir_msg_of(&weir_http_request_type, &request));
        MUST(answered > before || weir_ctx_is_paused(head));
    }
}

int main(int argc, char **argv)
{
    if (argc != 4 || (count = count_argument(argv[1])) > TARGETS)
        errx(2, "usage: %s ROUTES REQUESTS bytes|heads", argv[0]);
    size_t requests = count_argument(argv[2]);
    has_codec = strcmp(argv[3], "bytes") == 0;
    make_site();
    weir_group *group;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL) == 0);
    weir_loop *loop = weir_group_loop(group, 0);
    double began = cpu_ns();
    while (answered < requests)
        MUST(weir_loop_post(loop, send_some, NULL) == 0 && weir_loop_run_once(loop, 0) == 0);
    printf("{\"cpu_ns\": %.1f}\n", (cpu_ns() - began) / (double)answered);
    weir_group_free(group);
    weir_http_site_free(site);
    return 0;
}
