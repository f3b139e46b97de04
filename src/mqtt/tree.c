/* tree.c: a tree with a node for each level of each key. Keys have few levels, which bounds all recursion.
 *
 * Peers choose the names, so a node finds its children in a balanced tree, which no choice can slow down. */
#include "mqtt/levels.h"

#include <search.h>
#include <weir/base/memory.h>
#include <weir/mqtt/topic.h>

/* The heap's own bookkeeping, and the node that tsearch makes. */
enum { NODE_OVERHEAD_BYTES = 64 };

struct node {
    weir_bytes name; /* first, so that a bare name can be compared with a node */
    void *value;
    struct node *parent;
    void *children_by_name;
    struct node *first_child, *next, *previous;
    uint8_t name_data[];
};

struct weir_mqtt_tree {
    struct node *root;
    size_t bytes;
};

struct search {
    weir_mqtt_visitor *visit;
    void *arg;
};

static int compare_names(const void *a, const void *b)
{
    return weir_bytes_compare(a, b);
}

static struct node *find_child(const struct node *node, weir_bytes name)
{
    struct node **found = node->first_child ? tfind(&name, &node->children_by_name, compare_names) : NULL;
    return found ? *found : NULL;
}

static size_t node_bytes(const struct node *node)
{
    return sizeof *node + node->name.len + NODE_OVERHEAD_BYTES;
}

static struct node *add_child(weir_mqtt_tree *tree, struct node *parent, weir_bytes name)
{
    struct node *child = weir_calloc(1, sizeof *child + name.len);
    if (!child)
        return NULL;
    weir_bytes_peek(&name, 0, name.len, child->name_data);
    child->name = weir_bytes_of(child->name_data, name.len);
    if (!tsearch(child, &parent->children_by_name, compare_names)) {
        weir_free(child);
        return NULL;
    }
    child->parent = parent;
    child->next = parent->first_child;
    if (child->next)
        child->next->previous = child;
    parent->first_child = child;
    tree->bytes += node_bytes(child);
    return child;
}

static void remove_leaf(weir_mqtt_tree *tree, struct node *node)
{
    tdelete(node, &node->parent->children_by_name, compare_names);
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    if (node->next)
        node->next->previous = node->previous;
    tree->bytes -= node_bytes(node);
    weir_free(node);
}

/* Removes the node and its ancestors, as far as no key needs them. */
static void prune(weir_mqtt_tree *tree, struct node *node)
{
    while (node->parent && !node->value && !node->first_child) {
        struct node *parent = node->parent;
        remove_leaf(tree, node);
        node = parent;
    }
}

int weir_mqtt_tree_new(weir_mqtt_tree **tree)
{
    weir_mqtt_tree *made = weir_calloc(1, sizeof *made + sizeof(struct node));
    if (!made)
        return WEIR_ENOMEM;
    made->root = (struct node *)(made + 1);
    *tree = made;
    return 0;
}

static void remove_children(weir_mqtt_tree *tree, struct node *node, void (*release)(void *value))
{
    for (struct node *child; (child = node->first_child); remove_leaf(tree, child)) {
        remove_children(tree, child, release);
        if (child->value && release)
            release(child->value);
    }
}

void weir_mqtt_tree_free(weir_mqtt_tree *tree, void (*release)(void *value))
{
    if (tree)
        remove_children(tree, tree->root, release);
    weir_free(tree);
}

static struct node *find_node(const weir_mqtt_tree *tree, const weir_bytes *key)
{
    struct node *node = tree->root;
    for (struct levels levels = {*key}; node && !levels.ended;)
        node = find_child(node, levels_take(&levels));
    return node;
}

void *weir_mqtt_tree_get(const weir_mqtt_tree *tree, const weir_bytes *key)
{
    const struct node *node = find_node(tree, key);
    return node ? node->value : NULL;
}

static void remove_key(weir_mqtt_tree *tree, const weir_bytes *key)
{
    struct node *node = find_node(tree, key);
    if (node) {
        node->value = NULL;
        prune(tree, node);
    }
}

int weir_mqtt_tree_set(weir_mqtt_tree *tree, const weir_bytes *key, void *value)
{
    if (!value) {
        remove_key(tree, key);
        return 0;
    }
    struct node *node = tree->root;
    struct levels levels = {*key};
    for (size_t depth = 0; !levels.ended; depth++) {
        weir_bytes name = levels_take(&levels);
        struct node *child = find_child(node, name);
        if (!child && depth < WEIR_MQTT_MAX_LEVELS)
            child = add_child(tree, node, name);
        if (!child) {
            prune(tree, node);
            return depth < WEIR_MQTT_MAX_LEVELS ? WEIR_ENOMEM : WEIR_ETOOLONG;
        }
        node = child;
    }
    node->value = value;
    return 0;
}

size_t weir_mqtt_tree_memory_bytes(const weir_mqtt_tree *tree)
{
    return tree->bytes;
}

static void visit_node(const struct node *node, const struct search *search)
{
    if (node && node->value)
        search->visit(node->value, search->arg);
}

/* `node` matches the topic up to `levels`. */
static void find_filters(const struct node *node, struct levels levels, const struct search *search)
{
    if (!node)
        return;
    bool takes_wildcards = node->parent || !is_reserved(levels.rest);
    if (takes_wildcards)
        visit_node(find_child(node, weir_bytes_of("#", 1)), search);
    if (levels.ended) {
        visit_node(node, search);
        return;
    }
    weir_bytes level = levels_take(&levels);
    find_filters(find_child(node, level), levels, search);
    if (takes_wildcards)
        find_filters(find_child(node, weir_bytes_of("+", 1)), levels, search);
}

void weir_mqtt_tree_find_filters(const weir_mqtt_tree *tree, const weir_bytes *topic,
                                 weir_mqtt_visitor *visit, void *arg)
{
    find_filters(tree->root, (struct levels){*topic}, &(struct search){visit, arg});
}

/* The filter up to `levels` matches `node`. */
static void find_topics(const struct node *node, struct levels levels, const struct search *search)
{
    if (!node || levels.ended) {
        visit_node(node, search);
        return;
    }
    struct levels rest = levels;
    weir_bytes pattern = levels_take(&rest);
    if (level_is(pattern, '#')) {
        visit_node(node, search);
        rest = levels;
    } else if (!level_is(pattern, '+')) {
        find_topics(find_child(node, pattern), rest, search);
        return;
    }
    for (const struct node *child = node->first_child; child; child = child->next)
        if (node->parent || !is_reserved(child->name))
            find_topics(child, rest, search);
}

void weir_mqtt_tree_find_topics(const weir_mqtt_tree *tree, const weir_bytes *filter,
                                weir_mqtt_visitor *visit, void *arg)
{
    find_topics(tree->root, (struct levels){*filter}, &(struct search){visit, arg});
}
