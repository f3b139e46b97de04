/* topic_test.c: matching by the specification's examples, and the tree against that matching.
 * transports: none */
#include "mqtt/wire.h"
#include "support/random.h"

enum { KEYS = 200 };

static bool matches(const char *filter, const char *topic)
{
    weir_bytes a = weir_bytes_of_text(filter), b = weir_bytes_of_text(topic);
    return weir_mqtt_matches(&a, &b);
}

static void filters_match_as_specified(void **unused)
{
    static const struct {
        const char *filter, *topic;
        bool matches;
    } cases[] = {
        {"a/#", "a", true},       {"a/#", "a/b/c", true},     {"a/#", "ab", false},    {"#", "/", true},
        {"a/+", "a", false},      {"a/+", "a/", true},        {"a/+", "a/b/c", false}, {"+/+", "/a", true},
        {"+", "/a", false},       {"a", "A", false},          {"a", "a/", false},      {"#", "$SYS/a", false},
        {"+/a", "$SYS/a", false}, {"$SYS/#", "$SYS/a", true}, {"a/+", "a/$b", true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (matches(cases[i].filter, cases[i].topic) != cases[i].matches)
            fail_msg("%s on %s", cases[i].filter, cases[i].topic);
}

struct key {
    char text[16];
    bool is_set;
    int visits;
};

static void make_key(struct random *random, struct key *key, bool is_filter)
{
    static const char *const names[] = {"a", "b", "", "$c", "+", "#"};
    char *end = key->text;
    for (size_t left = 1 + random_below(random, 4); left; left--)
        end = stpcpy(stpcpy(end, names[random_below(random, !is_filter ? 4
                                                            : left > 1 ? 5
                                                                       : 6)]),
                     left > 1 ? "/" : "");
    if (!key->text[0])
        strcpy(key->text, "a");
}

static void count_visit(void *key, void *arg)
{
    ((struct key *)key)->visits++;
}

static void check_tree(bool holds_filters)
{
    static struct key keys[KEYS];
    struct random random = {holds_filters};
    weir_mqtt_tree *tree;
    memset(keys, 0, sizeof keys);
    assert_int_equal(weir_mqtt_tree_new(&tree), 0);
    for (int round = 0; round < 1000; round++) {
        struct key *key = &keys[random_below(&random, KEYS)], probe;
        if (!key->is_set)
            make_key(&random, key, holds_filters);
        weir_bytes text = weir_bytes_of_text(key->text);
        if (key->is_set || !weir_mqtt_tree_get(tree, &text)) {
            key->is_set = !key->is_set;
            assert_int_equal(weir_mqtt_tree_set(tree, &text, key->is_set ? key : NULL), 0);
            assert_ptr_equal(weir_mqtt_tree_get(tree, &text), key->is_set ? key : NULL);
        }
        make_key(&random, &probe, !holds_filters);
        text = weir_bytes_of_text(probe.text);
        (holds_filters ? weir_mqtt_tree_find_filters : weir_mqtt_tree_find_topics)(tree, &text, count_visit,
                                                                                   NULL);
        for (key = keys; key < keys + KEYS; key++->visits = 0)
            if (key->visits != (key->is_set && (holds_filters ? matches(key->text, probe.text)
                                                              : matches(probe.text, key->text))))
                fail_msg("%s was visited %d times for %s", key->text, key->visits, probe.text);
    }
    assert_true(weir_mqtt_tree_memory_bytes(tree) > 0);
    for (size_t i = 0; i < KEYS; i++)
        weir_mqtt_tree_set(tree, &(weir_bytes){(uint8_t *)keys[i].text, strlen(keys[i].text)}, NULL);
    assert_int_equal(weir_mqtt_tree_memory_bytes(tree), 0);
    weir_mqtt_tree_free(tree, NULL);
}

static void a_tree_finds_just_what_matches(void **unused)
{
    check_tree(true);
    check_tree(false);
}

static void a_key_has_a_limit_on_its_levels(void **unused)
{
    uint8_t slashes[WEIR_MQTT_MAX_LEVELS];
    memset(slashes, '/', sizeof slashes);
    weir_mqtt_tree *tree;
    assert_int_equal(weir_mqtt_tree_new(&tree), 0);
    assert_int_equal(weir_mqtt_tree_set(tree, &(weir_bytes){slashes, sizeof slashes}, tree), WEIR_ETOOLONG);
    assert_int_equal(weir_mqtt_tree_memory_bytes(tree), 0);
    assert_int_equal(weir_mqtt_tree_set(tree, &(weir_bytes){slashes, sizeof slashes - 1}, malloc(1)), 0);
    weir_mqtt_tree_free(tree, free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_match_as_specified),
        cmocka_unit_test(a_tree_finds_just_what_matches),
        cmocka_unit_test(a_key_has_a_limit_on_its_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
