/* table.h: a site's groups, compiled. It never changes, so loops share it with no lock.
 *
 * Each host has two trees of segments: one of routes, and one of the prefixes that have filters. The children
 * of all nodes lie in one hash table, so a step costs the same however many siblings there are. */
#ifndef HTTP_TABLE_H
#define HTTP_TABLE_H

#include "http/routing/path.h"
#include "support/ascii.h"

#include <stdatomic.h>
#include <weir/http/site.h>

struct http_entry {
    weir_http_route route; /* Its path is the whole pattern. */
    struct http_entry *next;
};

/* The filters of one group. */
struct http_guard {
    const weir_http_filter *filters;
    size_t count;
    size_t rank; /* The group's place in the list, from 1. */
    struct http_guard *next;
};

struct http_node {
    const struct http_node *parent;
    weir_bytes name;
    struct http_node *param;
    struct http_entry *exact, *starred, *pathless;
    struct http_node *guarded; /* Of a host: the root of its second tree, if it has filters. */
    struct http_guard *guards; /* In that tree. */
};

struct http_table {
    _Atomic size_t references;
    struct http_node any_host, exact_hosts, wildcard_hosts;
    struct http_node **children;
    size_t mask;
    bool has_hosts;
    weir_http_site_options options; /* With defaults, and without its groups. */
    struct http_allocation *allocations;
};

/* The name of a root's child that stands for the target "*". No segment has a slash. */
#define HTTP_ASTERISK_NODE "/*"

enum { HTTP_MAX_HOST_BYTES = 255 };

/* Where the child is, or else the empty place where it belongs. */
static inline struct http_node **http_child_place(const struct http_table *table,
                                                  const struct http_node *parent, weir_bytes name,
                                                  bool any_case)
{
    uint64_t hash = (uintptr_t)parent;
    for (size_t i = 0; i < name.len; i++)
        hash = hash * 131 + (name.data[i] | 0x20);
    for (size_t at = hash * UINT64_C(0x9e3779b97f4a7c15) >> 32;; at++) {
        struct http_node **place = &table->children[at & table->mask], *node = *place;
        if (!node)
            return place;
        if (node->parent != parent || node->name.len != name.len)
            continue;
        size_t same = 0;
        while (same < name.len &&
               (node->name.data[same] == name.data[same] ||
                (any_case && ascii_lower(node->name.data[same]) == ascii_lower(name.data[same]))))
            same++;
        if (same == name.len)
            return place;
    }
}

/* Takes a slash and the segment after it. */
static inline weir_bytes http_take_segment(weir_bytes *path)
{
    size_t len = 1;
    while (len < path->len && path->data[len] != '/')
        len++;
    weir_bytes segment = weir_bytes_take(path, len);
    return weir_bytes_of(segment.data + 1, len - 1);
}

/* table.c */
int http_table_new(const weir_http_site_options *options, struct http_table **table, weir_error *error);
void http_table_release(struct http_table *table);

/* lookup.c */

struct http_match {
    const weir_http_route *route; /* NULL if there is none. */
    weir_buf guards;              /* Pointers to each that covers the request, in no order. */
    weir_buf allowed;             /* Without a route: the methods that would have had one, for Allow. */
};

/* Fills in `match`, whose buffers are empty. Returns 0, WEIR_ENOMEM, or WEIR_EINVAL with `*fault`. */
int http_table_look_up(const struct http_table *table, const weir_http_request *request,
                       const struct http_path *path, struct http_match *match, const char **fault);

#endif
