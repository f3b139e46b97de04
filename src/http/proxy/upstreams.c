/* upstreams.c: a set's options, its list of members and its life. */
#include "http/proxy/upstreams.h"

#include "http/message/scan.h"

#include <weir/base/log.h>
#include <weir/base/memory.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

static void free_members(struct http_member **members, size_t count)
{
    for (size_t i = 0; i < count; i++)
        http_member_release(members[i]);
    weir_free(members);
}

void http_upstreams_release(weir_http_upstreams *set)
{
    if (atomic_fetch_sub(&set->references, 1) > 1)
        return;
    for (size_t i = 0; i < VIEW_BUCKETS; i++) {
        for (struct http_view_link *link = set->views[i], *next; link; link = next) {
            next = link->next;
            weir_free(link);
        }
    }
    free_members(set->members, set->count);
#ifdef WEIR_WITH_TLS
    weir_tls_config_release(set->client.tls);
#endif
    const char *texts[] = {set->options.tls_name, set->options.check_path, set->client.proxy,
                           set->client.no_proxy};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        weir_free((void *)(uintptr_t)texts[i]);
    pthread_mutex_destroy(&set->lock);
    weir_free(set);
}

/* Each of these two returns what is wrong with the options, or NULL. */

static const char *read_client_options(weir_http_upstreams *set)
{
    weir_http_client_options *client = &set->client;
    const char *fault = weir_options_copy(client, sizeof *client, set->options.client)
                            ? "`client` was not made by WEIR_HTTP_CLIENT"
                            : http_client_options_fault(client);
    if (fault)
        return fault;
#define KEEP(part)                                                                                           \
    client->part =                                                                                           \
        client->part && !weir_options_copy(&set->part, sizeof set->part, client->part) ? &set->part : NULL
    KEEP(codec);
    KEEP(multiplexer);
    KEEP(http3);
    KEEP(resolver);
    KEEP(socket);
#undef KEEP
    client->max_connections = client->max_connections ? client->max_connections : 1024;
    client->connect_timeout_ms = client->connect_timeout_ms ? client->connect_timeout_ms : 10 * 1000;
    return NULL;
}

static const char *read_options(weir_http_upstreams *set, const weir_http_upstreams_options *given)
{
    weir_http_upstreams_options *options = &set->options;
    if (weir_options_copy(options, sizeof *options, given))
        return "the options were not made by WEIR_HTTP_UPSTREAMS";
    if ((unsigned)options->balance > WEIR_HTTP_CONSISTENT_HASH)
        return "`balance` is unknown";
    if (options->check_path && !options->check_loop)
        return "`check_path` needs a `check_loop`";
    weir_bytes path = weir_bytes_of_text(options->check_path ? options->check_path : "/");
    if (!weir_bytes_starts_with(&path, "/", 1) || !http_is_all(&path, HTTP_TARGET))
        return "`check_path` must begin with a slash, and hold no space";
    options->max_failures = options->max_failures ? options->max_failures : 3;
    options->rest_ms = options->rest_ms ? options->rest_ms : 5 * 1000;
    options->check_interval_ms = options->check_interval_ms ? options->check_interval_ms : 2 * 1000;
    /* The budget is kept in hundredths, and must not overflow. */
    options->retry_burst = options->retry_burst ? MIN(options->retry_burst, SIZE_MAX / 400) : 1024;
    options->retry_percent = options->retry_percent ? MIN(options->retry_percent, SIZE_MAX / 4) : 20;
    return read_client_options(set);
}

/* After this, whether or not it fails, the set owns all that it points to. */
static int take_ownership(weir_http_upstreams *set)
{
    int err = 0;
    const char **texts[] = {&set->options.tls_name, &set->options.check_path, &set->client.proxy,
                            &set->client.no_proxy};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (*texts[i] && !(*texts[i] = weir_strdup(*texts[i])))
            err = WEIR_ENOMEM;
#ifdef WEIR_WITH_TLS
    weir_tls_config_retain(set->client.tls);
#endif
    set->options.urls = NULL;
    set->options.client = NULL;
    return err;
}

/* The view of `check_loop` begins the checks as it is made. */
static void start_checks(void *arg, int status)
{
    weir_http_upstreams *set = arg;
    struct http_view *view;
    weir_error error;
    if (!status && http_view_get(set, set->options.check_loop, &view, &error) && error.code != WEIR_ECLOSED)
        weir_log(WEIR_LOG_WARNING, "upstreams go unchecked: %s", error.message);
    http_upstreams_release(set);
}

int weir_http_upstreams_new(const weir_http_upstreams_options *options, weir_http_upstreams **made,
                            weir_error *error)
{
    weir_http_upstreams *set = weir_calloc(1, sizeof *set);
    if (!set)
        return weir_error_set(error, WEIR_ENOMEM, "make a set of upstreams");
    const char *fault = read_options(set, options), *urls = set->options.urls;
    if (fault) {
        weir_free(set);
        return weir_error_set(error, WEIR_EINVAL, "make a set of upstreams: %s", fault);
    }
    atomic_init(&set->references, 1);
    pthread_mutex_init(&set->lock, NULL);
    int err = take_ownership(set) ? weir_error_set(error, WEIR_ENOMEM, "make a set of upstreams")
                                  : weir_http_upstreams_set(set, urls, error);
    if (!err && set->options.check_path) {
        set->references++;
        err = weir_loop_post(set->options.check_loop, start_checks, set);
        if (err) {
            set->references--;
            weir_error_set(error, err, "begin to check the upstreams");
        }
    }
    if (err)
        http_upstreams_release(set);
    else
        *made = set;
    return err;
}

void weir_http_upstreams_free(weir_http_upstreams *set)
{
    if (!set)
        return;
    pthread_mutex_lock(&set->lock);
    set->is_freed = true;
    http_views_notify(set);
    pthread_mutex_unlock(&set->lock);
    http_upstreams_release(set);
}

/* Puts the members that stay in place of their new twins. */
static void carry_over(const weir_http_upstreams *set, struct http_member **members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < set->count; j++) {
            struct http_member *old = set->members[j];
            if (old->hash == members[i]->hash && strcmp(old->name, members[i]->name) == 0) {
                http_member_release(members[i]);
                members[i] = old;
                old->references++;
                break;
            }
        }
    }
}

int weir_http_upstreams_set(weir_http_upstreams *set, const char *urls, weir_error *error)
{
    struct http_member **members;
    size_t count;
    int err = http_members_parse(urls, &members, &count, error);
    if (err) {
        free_members(members, count);
        return err;
    }
    pthread_mutex_lock(&set->lock);
    carry_over(set, members, count);
    free_members(set->members, set->count);
    set->members = members;
    set->count = count;
    set->edition++;
    http_views_notify(set);
    pthread_mutex_unlock(&set->lock);
    return 0;
}

size_t weir_http_upstreams_count_up(weir_http_upstreams *set)
{
    size_t up = 0;
    pthread_mutex_lock(&set->lock);
    for (size_t i = 0; i < set->count; i++)
        up += http_member_is_up(set->members[i], set);
    pthread_mutex_unlock(&set->lock);
    return up;
}
