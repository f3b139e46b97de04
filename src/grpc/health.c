/* health.c: the service grpc.health.v1.Health. Its two messages have one field each, which is coded by hand.
 */
#include "grpc/call.h"

#include <pthread.h>

enum serving { SERVING = 1, NOT_SERVING, SERVICE_UNKNOWN };

/* Protocol Buffers: a tag is a field's number, and then three bits for the form of its value. */
enum { FORM_VARINT, FORM_EIGHT_BYTES, FORM_SIZED, FORM_FOUR_BYTES = 5, FORM_BITS = 3 };
enum { SERVICE_TAG = 1 << FORM_BITS | FORM_SIZED, STATUS_TAG = 1 << FORM_BITS | FORM_VARINT };

struct service {
    struct service *next;
    enum serving serving;
    char name[];
};

struct watcher {
    struct watcher *next, **link; /* `link` is NULL until the request has come */
    weir_ctx *ctx;
    weir_channel *channel;
    weir_bytes service;
    enum serving told;
};

struct weir_grpc_health {
    pthread_mutex_t lock;
    struct service *services;
    struct watcher *watchers;
};

static struct service *find_service(const weir_grpc_health *health, const weir_bytes *name)
{
    struct service *service = health->services;
    while (service && !weir_bytes_equal_text(name, service->name))
        service = service->next;
    return service;
}

static enum serving look_up(weir_grpc_health *health, const weir_bytes *name)
{
    pthread_mutex_lock(&health->lock);
    const struct service *service = find_service(health, name);
    enum serving serving = service ? service->serving : SERVICE_UNKNOWN;
    pthread_mutex_unlock(&health->lock);
    return serving;
}

static bool parse_request(const weir_bytes *request, weir_bytes *service)
{
    weir_reader reader = weir_reader_of(request);
    *service = weir_bytes_of(NULL, 0);
    while (reader.rest.len && !reader.status) {
        uint64_t tag = weir_reader_uint(&reader, WEIR_VARINT), form = tag & ((1 << FORM_BITS) - 1);
        uint64_t number =
            form == FORM_VARINT || form == FORM_SIZED ? weir_reader_uint(&reader, WEIR_VARINT) : 0;
        if (tag == SERVICE_TAG)
            *service = weir_reader_bytes(&reader, number);
        else if (form == FORM_SIZED || form == FORM_EIGHT_BYTES || form == FORM_FOUR_BYTES)
            weir_reader_bytes(&reader, form == FORM_SIZED ? number : form == FORM_EIGHT_BYTES ? 8 : 4);
        else if (form != FORM_VARINT)
            return false;
    }
    return !reader.status;
}

static int refuse_request(weir_ctx *ctx)
{
    return weir_grpc_fail(ctx, WEIR_GRPC_INTERNAL, "the request is not one HealthCheckRequest");
}

static int write_response(weir_ctx *ctx, enum serving serving)
{
    return weir_ctx_write_data(ctx, (uint8_t[]){STATUS_TAG, (uint8_t)serving}, 2);
}

static int check(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *health)
{
    weir_bytes service;
    if (!parse_request(request, &service))
        return refuse_request(ctx);
    enum serving serving = look_up(health, &service);
    if (serving == SERVICE_UNKNOWN)
        return weir_grpc_fail(ctx, WEIR_GRPC_NOT_FOUND, "no such service");
    int err = write_response(ctx, serving);
    return err ? err : weir_grpc_end(ctx, NULL);
}

/* A watcher that is behind hears only the latest news. */
static int tell_news(weir_ctx *ctx)
{
    struct watcher *watcher = weir_ctx_state(ctx);
    if (!watcher->channel || !weir_channel_is_writable(watcher->channel))
        return 0;
    enum serving before = watcher->told;
    watcher->told = look_up(weir_ctx_arg(ctx), &watcher->service);
    return watcher->told == before ? 0 : write_response(ctx, watcher->told);
}

static void wake_watcher(weir_channel *channel, void *ctx, int status)
{
    if (!status && tell_news(ctx))
        weir_channel_close(channel);
}

static int watch(weir_ctx *ctx, weir_msg msg)
{
    struct watcher *watcher = weir_ctx_state(ctx);
    weir_grpc_health *health = weir_ctx_arg(ctx);
    if (weir_msg_grpc_head(msg) || (weir_msg_grpc_status(msg) && watcher->channel))
        return 0;
    weir_bytes service;
    if (watcher->channel || !weir_msg_bytes(msg) || !parse_request(weir_msg_bytes(msg), &service))
        return refuse_request(ctx);
    int err = weir_bytes_keep(&service, &watcher->service);
    if (err)
        return err;
    pthread_mutex_lock(&health->lock);
    watcher->ctx = ctx;
    watcher->channel = weir_ctx_channel(ctx);
    watcher->link = &health->watchers;
    watcher->next = health->watchers;
    if (watcher->next)
        watcher->next->link = &watcher->next;
    health->watchers = watcher;
    pthread_mutex_unlock(&health->lock);
    return tell_news(ctx);
}

static void stop_watching(weir_ctx *ctx)
{
    struct watcher *watcher = weir_ctx_state(ctx);
    weir_grpc_health *health = weir_ctx_arg(ctx);
    pthread_mutex_lock(&health->lock);
    if (watcher->link)
        *watcher->link = watcher->next;
    if (watcher->next)
        watcher->next->link = watcher->link;
    pthread_mutex_unlock(&health->lock);
    weir_bytes_release(&watcher->service);
}

/* A watch has no end of its own, so it would hold a drain until its deadline. */
static int end_at_drain(weir_ctx *ctx, weir_msg event)
{
    if (event.type != &weir_drain_event)
        return weir_ctx_fire_event(ctx, event);
    write_response(ctx, NOT_SERVING);
    return weir_grpc_fail(ctx, WEIR_GRPC_UNAVAILABLE, "the server is stopping");
}

bool health_find_method(weir_grpc_health *health, const weir_bytes *path, weir_grpc_method *method)
{
    static const weir_handler watcher =
        WEIR_HANDLER(.name = "grpc-health", .state_size = sizeof(struct watcher), .writability = tell_news,
                     .removed = stop_watching, .read = watch, .event = end_at_drain);
    if (weir_bytes_equal_text(path, "/grpc.health.v1.Health/Check"))
        *method = (weir_grpc_method)WEIR_GRPC_METHOD(.answer = check, .arg = health);
    else if (weir_bytes_equal_text(path, "/grpc.health.v1.Health/Watch"))
        *method = (weir_grpc_method)WEIR_GRPC_METHOD(.handler = &watcher, .arg = health);
    else
        return false;
    return true;
}

int weir_grpc_health_set(weir_grpc_health *health, const char *service_name, bool is_serving)
{
    const weir_bytes name = weir_bytes_of_text(service_name);
    pthread_mutex_lock(&health->lock);
    struct service *service = find_service(health, &name);
    if (!service && (service = weir_calloc(1, sizeof *service + name.len + 1))) {
        weir_bytes_peek(&name, 0, name.len, service->name);
        service->next = health->services;
        health->services = service;
    }
    if (service)
        service->serving = is_serving ? SERVING : NOT_SERVING;
    for (struct watcher *watcher = health->watchers; watcher; watcher = watcher->next)
        if (weir_bytes_equal(&watcher->service, &name) &&
            weir_channel_post(watcher->channel, wake_watcher, watcher->ctx))
            weir_channel_abort(watcher->channel, WEIR_EAGAIN); /* It must not go on believing old news. */
    pthread_mutex_unlock(&health->lock);
    return service ? 0 : WEIR_ENOMEM;
}

int weir_grpc_health_new(weir_grpc_health **health)
{
    weir_grpc_health *made = weir_calloc(1, sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    pthread_mutex_init(&made->lock, NULL);
    int err = weir_grpc_health_set(made, "", true);
    if (err)
        weir_grpc_health_free(made);
    else
        *health = made;
    return err;
}

void weir_grpc_health_free(weir_grpc_health *health)
{
    if (!health)
        return;
    for (struct service *service; (service = health->services); weir_free(service))
        health->services = service->next;
    pthread_mutex_destroy(&health->lock);
    weir_free(health);
}
