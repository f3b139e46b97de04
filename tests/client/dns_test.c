/* dns_test.c: the resolver on c-ares, against a server on loopback. Most names end in a dot, so that the
 * search list plays no part.
 *
 * transports: epoll io_uring
 * sources: src/dns/search.c
 */
#include "dns/search.h"
#include "name_server.h"
#include "support/counter.h"
#include "support/localhost.h"

#include <arpa/nameser.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <weir/dns.h>

static struct name_server server;
static weir_dns *dns;
static weir_resolver resolver;

struct found {
    size_t count;
    bool done;
    char hosts[1024];
    weir_error error;
};

static void make_dns(weir_dns_options options)
{
    weir_address_string address = at("127.0.0.1", server.port);
    weir_dns_free(dns);
    if (!options.servers)
        options.servers = address.text;
    if (!options.timeout_ms)
        options.timeout_ms = TEST_PATIENCE_MS;
    assert_int_equal(weir_dns_new(&options, &dns, NULL), 0);
    resolver = *weir_dns_resolver(dns);
}

static int set_up(void **unused)
{
    setenv("LOCALDOMAIN", "one.test two.test. localhost", 1);
    setenv("RES_OPTIONS", "ndots:2", 1);
    start_loop(unused);
    name_server_start(&server);
    server.ipv4 = (struct zone){.count = 1, .ttl = 300};
    server.ipv6.ttl = 300;
    make_dns(WEIR_DNS());
    return 0;
}

static int tear_down(void **unused)
{
    weir_dns_free(dns);
    dns = NULL;
    name_server_stop(&server);
    return stop_loop(unused);
}

static void gather(void *arg, const weir_resolution *answer)
{
    struct found *found = arg;
    assert_false(found->done);
    for (size_t i = 0; i < answer->count; i++)
        sprintf(strchr(found->hosts, 0), "%s ", weir_address_host(&answer->addresses[i]).text);
    found->count += answer->count;
    found->done = !answer->more;
    assert_int_equal(answer->error != NULL, found->done && !found->count);
    if (answer->error)
        found->error = *answer->error;
}

static void ask(const char *name, struct found *found)
{
    *found = (struct found){0};
    assert_int_equal(resolver.resolve(resolver.arg, loop, name, gather, found), 0);
    assert_false(found->done || found->count);
}

static struct found look_up(const char *name)
{
    struct found found;
    ask(name, &found);
    TURN_UNTIL(found.done);
    return found;
}

static int queries_for(const char *name)
{
    int before = server.ipv4.queries;
    look_up(name);
    return server.ipv4.queries - before;
}

static void a_client_connects_by_name(void **unused)
{
    int port = 0, listener = listen_at("127.0.0.3", &port);
    struct result result = {0};
    server.ipv4.count = 3;
    server.ipv6.silent = true;
    weir_address_string address = at("DB.test.", port);
    weir_client_options options = WEIR_CLIENT(.address = address.text, .resolver = &resolver, .loop = loop,
                                              .done = record, .arg = &result);
    assert_int_equal(weir_connect(&options, NULL, NULL), 0);
    expect_channel(&result);
    forget(&result);

    server.ipv4 = server.ipv6 = (struct zone){.rcode = ns_r_nxdomain};
    options.address = "typo.test.:80";
    result.calls = 0;
    assert_int_equal(weir_connect(&options, NULL, NULL), 0);
    expect_failure(&result, WEIR_ERESOLVE,
                   "connect to typo.test.:80: Domain name not found: name not resolved");
    close(listener);
}

static void both_families_are_found_and_cached(void **unused)
{
    server.ipv4.count = 2;
    server.ipv6.count = 1;
    assert_string_equal(look_up("db.test.").hosts, "::1 127.0.0.1 127.0.0.2 ");
    assert_string_equal(look_up("DB.Test.").hosts, "::1 127.0.0.1 127.0.0.2 ");
    assert_int_equal(server.ipv4.queries + server.ipv6.queries, 2);
}

static void the_shortest_ttl_holds(void **unused)
{
    server.ipv6 = (struct zone){.count = 1, .ttl = 0};
    assert_int_equal(queries_for("db.test.") + queries_for("db.test."), 2);
    server.ipv6.ttl = 0x80000000;
    assert_int_equal(queries_for("db.test.") + queries_for("db.test."), 2);
    server.ipv6.ttl = 300;
    server.has_alias = true;
    assert_int_equal(queries_for("db.test.") + queries_for("db.test."), 2);
    server.alias_ttl = 300;
    assert_int_equal(queries_for("db.test.") + queries_for("db.test."), 1);
}

/* An embedded channel's clock is virtual, and the cache goes by the clock of the loop that asks. */
static void an_answer_expires_with_its_ttl(void **unused)
{
    uint64_t asked_ms = weir_loop_now_ms(loop);
    look_up("db.test.");
    uint64_t answered_ms = weir_loop_now_ms(loop);

    weir_embedded *embedded;
    struct found found = {0};
    assert_int_equal(weir_embedded_new(NULL, &embedded, NULL), 0);
    weir_loop *later = weir_channel_loop(weir_embedded_channel(embedded));
    weir_embedded_advance(embedded, asked_ms + 299999 - weir_loop_now_ms(later));
    assert_int_equal(resolver.resolve(resolver.arg, later, "db.test.", gather, &found), 0);
    weir_embedded_advance(embedded, 0);
    assert_string_equal(found.hosts, "127.0.0.1 ");

    found = (struct found){0};
    weir_embedded_advance(embedded, answered_ms - asked_ms + 1);
    assert_int_equal(resolver.resolve(resolver.arg, later, "db.test.", gather, &found), 0);
    weir_embedded_free(embedded);
    assert_true(found.done);
    assert_int_equal(found.count, 0);
}

static void the_cache_is_bounded_in_time_and_size(void **unused)
{
    make_dns(WEIR_DNS(.max_ttl_ms = 2));
    look_up("db.test.");
    turn_for(2);
    assert_int_equal(queries_for("db.test."), 1);

    make_dns(WEIR_DNS(.max_cached_names = 2));
    assert_int_equal(queries_for("a.test.") + queries_for("b.test.") + queries_for("a.test."), 2);
    assert_int_equal(queries_for("c.test.") + queries_for("a.test."), 1);
    assert_int_equal(queries_for("b.test."), 1);
}

static void no_such_name_is_cached_but_a_failure_is_not(void **unused)
{
    make_dns(WEIR_DNS(.negative_ttl_ms = WEIR_UNLIMITED, .tries = 1));
    server.ipv4 = server.ipv6 = (struct zone){.rcode = ns_r_nxdomain};
    look_up("typo.test.");
    assert_int_equal(look_up("typo.test.").error.code, WEIR_ERESOLVE);
    assert_int_equal(server.ipv4.queries, 1);

    server.ipv4.rcode = ns_r_servfail;
    assert_int_equal(look_up("db.test.").error.code, WEIR_ERESOLVE);
    server.ipv4 = (struct zone){.count = 1};
    assert_int_equal(look_up("db.test.").count, 1);
}

static void half_an_answer_is_kept_only_briefly(void **unused)
{
    make_dns(WEIR_DNS(.negative_ttl_ms = 1, .tries = 1));
    server.ipv6.rcode = ns_r_servfail;
    assert_int_equal(look_up("db.test.").count, 1);
    turn_for(1);
    assert_int_equal(queries_for("db.test."), 1);
}

static void lookups_of_one_name_share_their_queries(void **unused)
{
    struct found found[3];
    make_dns(WEIR_DNS(.max_lookups = 1));
    server.ipv6.silent = true;
    ask("db.test.", &found[0]);
    ask("db.test.", &found[1]);
    TURN_UNTIL(found[1].count);
    ask("db.test.", &found[2]);
    TURN_UNTIL(found[2].count);
    assert_int_equal(server.ipv4.queries, 1);
    assert_int_equal(resolver.resolve(resolver.arg, loop, "other.test.", gather, NULL), WEIR_EAGAIN);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    for (int i = 0; i < 3; i++)
        assert_true(found[i].done && found[i].count == 1);
}

static void a_long_answer_comes_by_tcp(void **unused)
{
    server.ipv4.count = 100;
    assert_int_equal(look_up("many.test.").count, 32);
    assert_int_equal(server.ipv4.queries, 2);
}

static void a_silent_server_is_retried_then_given_up(void **unused)
{
    make_dns(WEIR_DNS(.timeout_ms = 2, .tries = 2));
    server.ipv4.silent = server.ipv6.silent = true;
    assert_string_equal(look_up("db.test.").error.message,
                        "Timeout while contacting DNS servers: name not resolved");
    TURN_UNTIL(server.ipv4.queries == 2);
}

static void the_next_server_stands_in_for_a_failing_one(void **unused)
{
    struct name_server failing;
    char list[100];
    name_server_start(&failing);
    failing.ipv4.rcode = failing.ipv6.rcode = ns_r_refused;
    snprintf(list, sizeof list, " 127.0.0.1:%d ,LOCALHOST:%d,\r\n", failing.port, server.port);
    make_dns(WEIR_DNS(.servers = list));
    assert_string_equal(look_up("db.test.").hosts, "127.0.0.1 ");
    assert_int_equal(failing.ipv4.queries, 1);
    name_server_stop(&failing);
}

static void the_hosts_file_comes_first(void **unused)
{
    struct hostent *host;
    sethostent(0);
    while ((host = gethostent()) && is_localhost(host->h_name))
        continue;
    char name[256];
    snprintf(name, sizeof name, "%s", host ? host->h_name : "localhost");
    endhostent();
    assert_true(look_up(name).count > 0);
    assert_int_equal(server.ipv4.queries + server.ipv6.queries, 0);
}

static void localhost_names_and_addresses_never_reach_a_server(void **unused)
{
    static const char *const names[] = {"localhost", "LocalHost.", "app.localhost", "a.b.LOCALHOST."};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_string_equal(look_up(names[i]).hosts, "::1 127.0.0.1 ");
    assert_string_equal(look_up("127.0.0.9").hosts, "127.0.0.9 ");
    assert_int_equal(server.ipv4.queries + server.ipv6.queries, 0);
    assert_int_equal(queries_for("notlocalhost.") + queries_for("localhost.test."), 2);
}

static void the_search_list_is_tried_in_order(void **unused)
{
    server.only_label = "nothing";
    assert_int_equal(look_up("a.b").error.code, WEIR_ERESOLVE);
    look_up("a.b.c");
    look_up("d.");
    assert_string_equal(server.asked, "a.b.one.test a.b.two.test a.b a.b.c a.b.c.one.test a.b.c.two.test d ");
}

static void addresses_come_from_one_entry_of_the_search_list(void **unused)
{
    server.ipv6.count = 1;
    server.ipv6.lacking_label = "one";
    assert_string_equal(look_up("db").hosts, "127.0.0.1 ");
    server.ipv4.lacking_label = "one";
    assert_string_equal(look_up("web").hosts, "::1 127.0.0.1 ");
    server.ipv6.lacking_label = NULL;
    assert_string_equal(look_up("mail").hosts, "::1 ");
    /* A server's failure says nothing of the name, so the next entry may be another host. */
    make_dns(WEIR_DNS(.tries = 1));
    server.ipv6 = (struct zone){.rcode = ns_r_servfail};
    assert_int_equal(look_up("log").error.code, WEIR_ERESOLVE);
    assert_string_equal(server.asked, "db.one.test web.one.test web.two.test mail.one.test log.one.test ");
}

static void the_search_does_not_wait_for_a_silent_ipv6(void **unused)
{
    struct found found;
    server.only_label = "two";
    server.ipv6.silent = true;
    ask("db", &found);
    TURN_UNTIL(found.count);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
}

static void lookups_go_on_while_a_drain_has_work_to_finish(void **unused)
{
    static const weir_handler work = WEIR_HANDLER(.name = "work");
    struct found before, during;
    weir_ctx *ctx;
    assert_int_equal(weir_channel_open(loop, &WEIR_CARRIER(.handler = &work), &ctx, NULL), 0);
    weir_ctx_hold_drain(ctx, true);
    ask("db.test.", &before);
    weir_group_drain(group, TEST_PATIENCE_MS);
    TURN_UNTIL(before.done);
    ask("web.test.", &during);
    TURN_UNTIL(during.done);
    assert_true(before.count > 0 && during.count == before.count);
    weir_ctx_hold_drain(ctx, false);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
}

static void resolv_conf_is_read_as_its_manual_says(void **unused)
{
    static const char text[] = "domain old.test\r\n# search no.test\n\tsearch  a.test.\t. b.test ; c.test\r\n"
                               "options edns0 ndots:99 rotate";
    char path[32];
    struct search search;
    int file = memfd_create("resolv.conf", 0);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    unsetenv("LOCALDOMAIN");
    unsetenv("RES_OPTIONS");
    search_read(&search, path);
    close(file);
    assert_int_equal(search.count, 2);
    assert_string_equal(search.domains[0], "a.test");
    assert_string_equal(search.domains[1], "b.test");
    assert_int_equal(search.ndots, 15);
    assert_true(search.rotates);
}

/* Left to itself, c-ares 1.34 keeps answers of its own, and waits only 250 ms for a server that has been
 * fast. */
static void a_busy_resolver_keeps_to_its_options(void **unused)
{
    struct found slow;
    make_dns(WEIR_DNS(.tries = 1, .max_ttl_ms = 1));
    server.held_label = "slow";
    ask("slow.test.", &slow);
    for (int i = 0; i < 3; i++) {
        look_up("fast.test.");
        turn_for(1);
    }
    assert_int_equal(server.ipv4.queries, 4);

    struct found slower;
    name_server_release(&server);
    server.held.len = 0;
    ask("slower.test.", &slower);
    turn_for(300);
    look_up("fast.test.");
    assert_false(slower.done);
    name_server_release(&server);
    TURN_UNTIL(slow.done && slower.done);
    assert_int_equal(slow.count + slower.count, 2);
}

static void the_answer_to_an_earlier_try_counts(void **unused)
{
    struct found found;
    make_dns(WEIR_DNS(.timeout_ms = 20, .tries = 10));
    server.held_label = "slow";
    ask("slow.test.", &found);
    TURN_UNTIL(server.ipv4.queries >= 3);
    name_server_release(&server);
    TURN_UNTIL(found.done);
    assert_string_equal(found.hosts, "127.0.0.1 ");
}

static void a_lookup_outlives_its_resolver_but_not_its_loop(void **unused)
{
    struct found found;
    server.ipv4.silent = server.ipv6.silent = true;
    ask("db.test.", &found);
    weir_dns_free(dns);
    dns = NULL;
    TURN_UNTIL(server.ipv4.queries);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_int_equal(found.error.code, WEIR_ECANCELED);
}

static int pool_port;

static void borrow_by_name(void)
{
    weir_client_pool *pool;
    struct result result = {0};
    int err = weir_client_pool_new(
        &WEIR_CLIENT_POOL(.client =
                              &WEIR_CLIENT(.address = at("db.test.", pool_port).text, .loop = loop,
                                           .resolver = &resolver, .handler = &recorder, .arg = &result)),
        &pool, NULL);
    if (!err) {
        err = weir_client_pool_acquire(pool, record, &result, NULL);
        TURN_UNTIL(err || result.calls);
        if (result.channel)
            weir_channel_abort(result.channel, 0);
        weir_client_pool_free(pool);
        TURN_UNTIL(result.removed == result.added);
        settle();
        assert_int_equal(result.calls, !err);
        forget(&result);
    }
    assert_true(err == WEIR_ENOMEM || result.error.code == WEIR_ENOMEM || result.activations);
}

static void any_allocation_may_fail(void **unused)
{
    int listener = listen_at("127.0.0.1", &pool_port);
    server.ipv4.ttl = 0;
    fail_each_allocation(borrow_by_name);
    server.ipv4.ttl = 300;
    fail_each_allocation(borrow_by_name);
    close(listener);
}

static void count_answer(void *answers, const weir_resolution *answer)
{
    counter_add(answers, (long)answer->count);
}

static void ask_for_many(void *answers, int status)
{
    for (int i = 0; i < 8; i++) {
        char name[32];
        snprintf(name, sizeof name, "host%d.test.", i);
        resolver.resolve(resolver.arg, weir_loop_current(), name, count_answer, answers);
    }
}

static void loops_share_a_resolver(void **unused)
{
    weir_group *threads;
    struct counter answers = {0};
    make_dns(WEIR_DNS(.max_cached_names = 4));
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 3), &threads, NULL), 0);
    for (long round = 1; round <= 4; round++) {
        for (size_t i = 0; i < 3; i++)
            assert_int_equal(weir_loop_post(weir_group_loop(threads, i), ask_for_many, &answers), 0);
        TURN_UNTIL(counter_get(&answers) == round * 3 * 8);
    }
    weir_group_free(threads);
}

static void bad_options_are_named(void **unused)
{
    const struct {
        weir_dns_options options;
        const char *fault;
    } cases[] = {
        {WEIR_DNS(.servers = " , "), "DNS servers: the list is empty"},
        {WEIR_DNS(.servers = "127.0.0.1, ::1, ns.test:53"), "must be an IP address"},
        {WEIR_DNS(.servers = "unix:/run/dns"), "needs an IP address and a port"},
        {WEIR_DNS(.tries = 11), "tries is above 10"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_dns *unmade;
        weir_error error;
        assert_int_equal(weir_dns_new(&cases[i].options, &unmade, &error), WEIR_EINVAL);
        expect_words(&error, cases[i].fault);
    }
}

#define dns_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        dns_test(a_client_connects_by_name),
        dns_test(both_families_are_found_and_cached),
        dns_test(the_shortest_ttl_holds),
        dns_test(an_answer_expires_with_its_ttl),
        dns_test(the_cache_is_bounded_in_time_and_size),
        dns_test(no_such_name_is_cached_but_a_failure_is_not),
        dns_test(half_an_answer_is_kept_only_briefly),
        dns_test(lookups_of_one_name_share_their_queries),
        dns_test(a_long_answer_comes_by_tcp),
        dns_test(a_silent_server_is_retried_then_given_up),
        dns_test(the_next_server_stands_in_for_a_failing_one),
        dns_test(the_hosts_file_comes_first),
        dns_test(localhost_names_and_addresses_never_reach_a_server),
        dns_test(the_search_list_is_tried_in_order),
        dns_test(addresses_come_from_one_entry_of_the_search_list),
        dns_test(the_search_does_not_wait_for_a_silent_ipv6),
        cmocka_unit_test(resolv_conf_is_read_as_its_manual_says),
        dns_test(a_busy_resolver_keeps_to_its_options),
        dns_test(the_answer_to_an_earlier_try_counts),
        dns_test(a_lookup_outlives_its_resolver_but_not_its_loop),
        dns_test(lookups_go_on_while_a_drain_has_work_to_finish),
        dns_test(any_allocation_may_fail),
        dns_test(loops_share_a_resolver),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
