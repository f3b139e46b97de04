/* lookup.c: finds a request's route and filters in a table. A search visits no node twice. */
#include "http/message/text.h"
#include "http/routing/table.h"

struct search {
    const struct http_table *table;
    const weir_bytes *method;
    const struct http_path *path;
    struct http_match *match;
    bool lists_methods;
    int err;
};

static void allow(struct search *search, const char *method)
{
    weir_buf *allowed = &search->match->allowed;
    for (weir_bytes list = allowed->bytes, item; weir_http_list_next(&list, ',', &item);)
        if (weir_bytes_equal_text(&item, method))
            return;
    if (!search->err)
        search->err = weir_buf_printf(allowed, "%s%s", allowed->bytes.len ? ", " : "", method);
}

static const weir_http_route *choose_by_method(struct search *search, const struct http_entry *entry)
{
    const weir_http_route *any = NULL, *get = NULL;
    for (; entry; entry = entry->next) {
        const char *method = entry->route.method;
        if (!method) {
            any = &entry->route;
            continue;
        }
        if (weir_bytes_equal_text(search->method, method))
            return &entry->route;
        bool is_get = strcmp(method, "GET") == 0;
        get = is_get ? &entry->route : get;
        if (search->lists_methods)
            allow(search, method);
        if (search->lists_methods && is_get)
            allow(search, "HEAD");
    }
    return get && weir_bytes_equal_text(search->method, "HEAD") ? get : any;
}

/* It goes no deeper than the longest pattern. */
static const weir_http_route *walk(struct search *search, const struct http_node *node, weir_bytes rest)
{
    const weir_http_route *route = NULL;
    if (!rest.len) {
        route = choose_by_method(search, node->exact);
    } else {
        weir_bytes segment = http_take_segment(&rest);
        const struct http_node *child = *http_child_place(search->table, node, segment, false);
        if (child)
            route = walk(search, child, rest);
        if (!route && node->param && segment.len)
            route = walk(search, node->param, rest);
        if (!route)
            route = choose_by_method(search, node->starred);
    }
    return route ? route : choose_by_method(search, node->pathless);
}

static const weir_http_route *find_route(struct search *search, const struct http_node *host)
{
    const weir_bytes *path = &search->path->decoded;
    if (weir_bytes_starts_with(path, "/", 1))
        return walk(search, host, *path);
    const struct http_node *asterisk =
        weir_bytes_equal_text(path, "*")
            ? *http_child_place(search->table, host, weir_bytes_of_text(HTTP_ASTERISK_NODE), false)
            : NULL;
    const weir_http_route *route = asterisk ? choose_by_method(search, asterisk->exact) : NULL;
    return route ? route : choose_by_method(search, host->pathless);
}

static void find_guards(struct search *search, const struct http_node *node)
{
    weir_bytes rest = search->path->lenient;
    for (; node;
         node = rest.len ? *http_child_place(search->table, node, http_take_segment(&rest), true) : NULL)
        for (const struct http_guard *guard = node->guards; guard && !search->err; guard = guard->next)
            search->err = weir_buf_append(&search->match->guards, &guard, sizeof(struct http_guard *));
}

static void search_host(struct search *search, const struct http_node *host)
{
    if (!host)
        return;
    if (!search->match->route)
        search->match->route = find_route(search, host);
    if (host->guarded && !search->lists_methods)
        find_guards(search, host->guarded);
}

/* From the most exact host to the least. */
static void search_hosts(struct search *search, weir_bytes host)
{
    const struct http_table *table = search->table;
    if (host.len)
        search_host(search, *http_child_place(table, &table->exact_hosts, host, true));
    while (host.len) {
        weir_bytes_skip(&host, weir_bytes_find_byte(&host, 0, '.'));
        weir_bytes_skip(&host, 1);
        if (host.len && host.len <= HTTP_MAX_HOST_BYTES)
            search_host(search, *http_child_place(table, &table->wildcard_hosts, host, true));
    }
    search_host(search, &table->any_host);
}

int http_table_look_up(const struct http_table *table, const weir_http_request *request,
                       const struct http_path *path, struct http_match *match, const char **fault)
{
    weir_bytes host = {0}, port;
    /* In X-Forwarded-Host, a comma would make two hosts of it, and neither would have met its filters. */
    if (table->has_hosts && (!http_split_authority(&request->authority, &host, &port) ||
                             weir_bytes_find_byte(&host, 0, '%') != WEIR_NOT_FOUND ||
                             weir_bytes_find_byte(&host, 0, ',') != WEIR_NOT_FOUND)) {
        *fault = "the host is malformed, or has a percent escape or a comma";
        return WEIR_EINVAL;
    }
    while (host.len && host.data[host.len - 1] == '.')
        host.len--;
    struct search search = {.table = table, .method = &request->method, .path = path, .match = match};
    search_hosts(&search, host);
    if (!match->route) {
        search.lists_methods = true;
        search_hosts(&search, host);
    }
    if (match->allowed.bytes.len)
        allow(&search, "OPTIONS");
    return search.err;
}
