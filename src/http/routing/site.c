/* site.c: the present table of a site, and the leases that keep earlier ones alive. */
#include "http/routing/site.h"

#include <weir/base/memory.h>
#include <weir/channel/attribute.h>
#include <weir/channel/carrier.h>

int weir_http_site_new(const weir_http_site_options *options, weir_http_site **made, weir_error *error)
{
    weir_http_site *site = weir_malloc(sizeof *site);
    if (!site)
        return weir_error_set(error, WEIR_ENOMEM, "make a site");
    struct http_table *table;
    int err = http_table_new(options, &table, error);
    if (err) {
        weir_free(site);
        return err;
    }
    *site = (weir_http_site){.table = table, .lock = PTHREAD_MUTEX_INITIALIZER};
    *made = site;
    return 0;
}

int weir_http_site_replace(weir_http_site *site, const weir_http_site_options *options, weir_error *error)
{
    struct http_table *table;
    int err = http_table_new(options, &table, error);
    if (err)
        return err;
    pthread_mutex_lock(&site->lock);
    struct http_table *old = atomic_exchange(&site->table, table);
    pthread_mutex_unlock(&site->lock);
    http_table_release(old);
    return 0;
}

void weir_http_site_free(weir_http_site *site)
{
    if (!site)
        return;
    http_table_release(site->table);
    pthread_mutex_destroy(&site->lock);
    weir_free(site);
}

void http_lease_release(struct http_lease *lease)
{
    if (--lease->users)
        return;
    http_table_release(lease->table);
    weir_free(lease);
}

static void release_lease(void *lease)
{
    http_lease_release(lease);
}

struct http_lease *http_lease_take(weir_http_site *site, weir_channel *channel)
{
    static const weir_attribute shared = WEIR_ATTRIBUTE(.name = "table of routes", .release = release_lease);
    weir_channel *parent = weir_channel_parent(channel);
    struct http_lease *lease = parent ? weir_channel_attribute(parent, &shared) : NULL;
    if (http_lease_is_current(lease, site)) {
        lease->users++;
        return lease;
    }
    if (!(lease = weir_malloc(sizeof *lease)))
        return NULL;
    pthread_mutex_lock(&site->lock);
    *lease = (struct http_lease){.table = site->table, .users = 1};
    lease->table->references++;
    pthread_mutex_unlock(&site->lock);
    if (parent && weir_channel_set_attribute(parent, &shared, lease) == 0)
        lease->users++;
    return lease;
}

static void release_now(void *lease, int status)
{
    http_lease_release(lease);
}

/* A turn settles its channels after its tasks, and a task that a task posts waits for the next turn. */
static void release_after_settling(void *lease, int status)
{
    if (status || weir_loop_post(weir_loop_current(), release_now, lease))
        http_lease_release(lease);
}

int http_lease_release_next_turn(struct http_lease *lease, weir_loop *loop)
{
    return weir_loop_post(loop, release_after_settling, lease);
}

struct kept_lease {
    struct http_lease *lease;
    struct kept_lease *next;
    weir_channel *channel; /* An attribute that is looked up may turn out to be the parent's. */
};

static void release_kept(void *first)
{
    for (struct kept_lease *kept = first, *next; kept; kept = next) {
        next = kept->next;
        http_lease_release(kept->lease);
        weir_free(kept);
    }
}

int http_lease_release_with(struct http_lease *lease, weir_channel *channel)
{
    static const weir_attribute leases = WEIR_ATTRIBUTE(.name = "earlier routes", .release = release_kept);
    struct kept_lease *kept = weir_malloc(sizeof *kept), *first = weir_channel_attribute(channel, &leases);
    if (!kept)
        return WEIR_ENOMEM;
    *kept = (struct kept_lease){.lease = lease, .channel = channel};
    if (first && first->channel == channel) {
        kept->next = first->next;
        first->next = kept;
        return 0;
    }
    int err = weir_channel_set_attribute(channel, &leases, kept);
    if (err)
        weir_free(kept);
    return err;
}
