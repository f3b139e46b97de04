/* table.c: checks a site's groups, and compiles them. */
#include "http/routing/table.h"
#include "http/handlers.h"
#include "http/message/text.h"

#include <stdalign.h>
#include <weir/base/memory.h>

enum { DEFAULT_FILTER_TIMEOUT_MS = 30000, FIRST_PLACES = 64 };

struct http_allocation {
    alignas(max_align_t) struct http_allocation *next;
};

struct builder {
    struct http_table *table;
    size_t children;
    const char *fault;
};

static int refuse(struct builder *builder, const char *fault)
{
    builder->fault = fault;
    return WEIR_EINVAL;
}

/* Zeroed memory that lasts as long as the table. */
static void *allocate(struct http_table *table, size_t size)
{
    struct http_allocation *allocation = weir_calloc(1, sizeof *allocation + size);
    if (!allocation)
        return NULL;
    allocation->next = table->allocations;
    table->allocations = allocation;
    return allocation + 1;
}

static char *join(struct http_table *table, weir_bytes front, const char *back)
{
    char *text = allocate(table, front.len + strlen(back) + 1);
    if (text)
        memcpy(front.len ? mempcpy(text, front.data, front.len) : text, back, strlen(back) + 1);
    return text;
}

/* Makes `*text`, unless it is NULL, the table's own. Returns false if there is no memory. */
static bool copy_text(struct http_table *table, const char **text)
{
    return !*text || (*text = join(table, weir_bytes_of_text(*text), ""));
}

static int grow(struct http_table *table)
{
    struct http_node **old = table->children;
    size_t old_places = old ? table->mask + 1 : 0, places = old ? 2 * old_places : FIRST_PLACES;
    struct http_node **children = weir_calloc(places, sizeof(struct http_node *));
    if (!children)
        return WEIR_ENOMEM;
    table->children = children;
    table->mask = places - 1;
    for (size_t i = 0; i < old_places; i++)
        if (old[i])
            *http_child_place(table, old[i]->parent, old[i]->name, false) = old[i];
    weir_free(old);
    return 0;
}

/* Finds or makes a child. Like the next, it returns NULL if there is no memory. */
static struct http_node *child_of(struct builder *builder, struct http_node *parent, weir_bytes name,
                                  bool any_case)
{
    struct http_table *table = builder->table;
    /* At a quarter full, few lookups take a second step. */
    if (builder->children > table->mask / 4 && grow(table))
        return NULL;
    struct http_node **place = http_child_place(table, parent, name, any_case);
    if (*place)
        return *place;
    struct http_node *node = allocate(table, sizeof *node + name.len);
    if (!node)
        return NULL;
    node->parent = parent;
    node->name = weir_bytes_of(memcpy(node + 1, name.data, name.len), name.len);
    builder->children++;
    return *place = node;
}

static struct http_node *node_at(struct builder *builder, struct http_node **place)
{
    return *place ? *place : (*place = allocate(builder->table, sizeof **place));
}

static int find_host(struct builder *builder, const char *text, struct http_node **node)
{
    struct http_table *table = builder->table;
    *node = &table->any_host;
    if (!text)
        return 0;
    bool is_wildcard = strncmp(text, "*.", 2) == 0;
    weir_bytes given = weir_bytes_of_text(text + (is_wildcard ? 2 : 0)), host, port;
    if (!http_split_authority(&given, &host, &port) || host.len != given.len ||
        host.len > HTTP_MAX_HOST_BYTES || strpbrk((const char *)given.data, "*,%"))
        return refuse(builder, "has a host that is not one name in ASCII, with no scheme or port");
    while (host.len && host.data[host.len - 1] == '.')
        host.len--;
    if (!host.len)
        return refuse(builder, "has an empty host");
    table->has_hosts = true;
    *node = child_of(builder, is_wildcard ? &table->wildcard_hosts : &table->exact_hosts, host, true);
    return *node ? 0 : WEIR_ENOMEM;
}

/* A prefix must be the same in the lenient reading of a path as in the strict one. */
static int check_prefix(struct builder *builder, const char *text, weir_bytes *prefix)
{
    *prefix = weir_bytes_of_text(text);
    if (prefix->len && (text[0] != '/' || strpbrk(text, "%;\\?#") || !weir_http_is_field_value(prefix)))
        return refuse(builder, "has a prefix that does not begin with a slash, or holds one of %;\\?#");
    prefix->len -= prefix->len && text[prefix->len - 1] == '/';
    for (weir_bytes rest = *prefix; rest.len;) {
        weir_bytes segment = http_take_segment(&rest);
        if (!segment.len || strchr(":*", segment.data[0]) || strchr(". \t", segment.data[segment.len - 1]))
            return refuse(builder,
                          "has a prefix with a parameter, or a segment that is empty or ends in a dot");
    }
    return 0;
}

static int add_guard(struct builder *builder, struct http_node *host, weir_bytes prefix,
                     const weir_http_group *group, size_t rank)
{
    for (size_t i = 0; i < group->filter_count; i++)
        if (!group->filters[i].run)
            return refuse(builder, "has a filter without a function");
    struct http_node *node = node_at(builder, &host->guarded);
    while (node && prefix.len)
        node = child_of(builder, node, http_take_segment(&prefix), true);
    size_t size = group->filter_count * sizeof *group->filters;
    struct http_guard *guard = node ? allocate(builder->table, sizeof *guard + size) : NULL;
    if (!guard)
        return WEIR_ENOMEM;
    *guard =
        (struct http_guard){memcpy(guard + 1, group->filters, size), group->filter_count, rank, node->guards};
    node->guards = guard;
    return 0;
}

/* Finds the list to which a route with this pattern belongs. */
static int find_list(struct builder *builder, struct http_node *node, weir_bytes pattern, bool is_pathless,
                     struct http_entry ***list)
{
    if (weir_bytes_equal_text(&pattern, "*")) {
        node = child_of(builder, node, weir_bytes_of_text(HTTP_ASTERISK_NODE), false);
        pattern.len = 0;
    }
    while (node && pattern.len) {
        weir_bytes segment = http_take_segment(&pattern);
        if (weir_bytes_starts_with(&segment, "*", 1)) {
            *list = is_pathless ? &node->pathless : &node->starred;
            return 0;
        }
        if (segment.len ? segment.len <= 2 && memcmp(segment.data, "..", segment.len) == 0 : pattern.len > 0)
            return refuse(builder, "has an empty or a dot segment, which no normalised path has");
        node = weir_bytes_starts_with(&segment, ":", 1) ? node_at(builder, &node->param)
                                                        : child_of(builder, node, segment, false);
    }
    if (!node)
        return WEIR_ENOMEM;
    *list = is_pathless ? &node->pathless : &node->exact;
    return 0;
}

static int add_route(struct builder *builder, struct http_node *host, weir_bytes prefix,
                     const weir_http_route *given)
{
    struct http_table *table = builder->table;
    struct http_entry *entry = allocate(table, sizeof *entry), **list;
    if (!entry)
        return WEIR_ENOMEM;
    weir_http_route *route = &entry->route;
    if (!given->struct_size || weir_options_copy(route, sizeof *route, given))
        return refuse(builder, "was not made by WEIR_HTTP_ROUTE");
    route->struct_size = sizeof *route;
    bool is_pathless = !route->path;
    if (!is_pathless && prefix.len && *route->path && *route->path != '/')
        return refuse(builder, "has a path that does not begin with a slash");
    if (((prefix.len || !is_pathless) &&
         !(route->path = join(table, prefix, is_pathless ? "/*" : route->path))) ||
        !copy_text(table, &route->method) || !copy_text(table, &route->name))
        return WEIR_ENOMEM;
    const char *fault = http_route_fault(route);
    if (fault)
        return refuse(builder, fault);
    int err = find_list(builder, host, weir_bytes_of_text(route->path), is_pathless, &list);
    if (err)
        return err;
    for (; *list; list = &(*list)->next) {
        const char *other = (*list)->route.method;
        if (other && route->method ? strcmp(other, route->method) == 0 : other == route->method)
            return refuse(builder, "has the host, path and method of an earlier one");
    }
    *list = entry;
    return 0;
}

static int add_group(struct builder *builder, const weir_http_group *given, size_t index, weir_error *error)
{
    weir_http_group group;
    struct http_node *host = NULL;
    weir_bytes prefix = {0};
    int err = !given->struct_size || weir_options_copy(&group, sizeof group, given)
                  ? refuse(builder, "was not made by WEIR_HTTP_GROUP")
                  : 0;
    if (!err && (!group.filters != !group.filter_count || !group.routes != !group.route_count))
        err = refuse(builder, "has a list without its count, or a count without its list");
    if (!err)
        err = find_host(builder, group.host, &host);
    if (!err)
        err = check_prefix(builder, group.prefix, &prefix);
    if (!err && group.filter_count)
        err = add_guard(builder, host, prefix, &group, index + 1);
    if (err)
        return weir_error_set(error, err, "group %zu %s", index, builder->fault);
    const weir_http_route *route = group.routes;
    for (size_t i = 0; i < group.route_count; i++, route = http_next_route(route))
        if ((err = add_route(builder, host, prefix, route)))
            return weir_error_set(error, err, "route %zu of group %zu %s", i, index, builder->fault);
    return 0;
}

int http_table_new(const weir_http_site_options *given, struct http_table **made, weir_error *error)
{
    weir_http_site_options options;
    if (weir_options_copy(&options, sizeof options, given) || !options.groups || !options.group_count)
        return weir_error_set(error, WEIR_EINVAL,
                              "a site needs WEIR_HTTP_SITE with `groups` and their count");
    struct http_table *table = weir_calloc(1, sizeof *table);
    if (!table || grow(table)) {
        weir_free(table);
        return weir_error_set(error, WEIR_ENOMEM, "make a table of routes");
    }
    table->references = 1;
    struct builder builder = {.table = table, .fault = "cannot be compiled"};
    const char *group = (const char *)options.groups;
    for (size_t i = 0; i < options.group_count; i++) {
        const weir_http_group *next = (const void *)group;
        int err = add_group(&builder, next, i, error);
        if (err) {
            http_table_release(table);
            return err;
        }
        group += next->struct_size;
    }
    options.groups = NULL;
    if (!options.filter_timeout_ms)
        options.filter_timeout_ms = DEFAULT_FILTER_TIMEOUT_MS;
    table->options = options;
    *made = table;
    return 0;
}

void http_table_release(struct http_table *table)
{
    if (atomic_fetch_sub(&table->references, 1) > 1)
        return;
    if (table->options.release)
        table->options.release(table->options.arg);
    for (struct http_allocation *allocation; (allocation = table->allocations); weir_free(allocation))
        table->allocations = allocation->next;
    weir_free(table->children);
    weir_free(table);
}
