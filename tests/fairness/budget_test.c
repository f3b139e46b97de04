/* budget_test.c: a server's memory budget over several loops, and shares of turns, on the virtual clock.
 * transports: none */
#include "support/test.h"

#include <weir/weir.h>

enum { KIB = 1024, BUDGET_KIB = 1000, LOOPS = 3, MOST_CLIENTS = 24, SOON_MS = 150, GRACE_MS = 1000 };

struct client {
    weir_channel *near, *far; /* retained */
    size_t kib_read;
};

struct state {
    weir_sim *sim;
    weir_server *server;
    weir_group *server_group, *client_group;
    struct client clients[MOST_CLIENTS];
    size_t count;
};

static int admit(weir_ctx *ctx)
{
    struct state *state = weir_ctx_arg(ctx);
    struct client *client = *(struct client **)weir_ctx_state(ctx) = &state->clients[state->count - 1];
    client->far = weir_channel_retain(weir_ctx_channel(ctx));
    return 0;
}

/* Each byte stands for a KiB that the connection holds, and for some work. */
static int hold_more(weir_ctx *ctx, weir_bytes *input)
{
    struct client *client = *(struct client **)weir_ctx_state(ctx);
    weir_bytes_skip(input, 1);
    weir_spend_share(20000);
    return weir_ctx_set_memory(ctx, ++client->kib_read * KIB);
}

static int boot(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler holder =
        WEIR_HANDLER(.state_size = sizeof(struct client *), .added = admit, .decode = hold_more);
    struct state *state = arg;
    return weir_server_start(&WEIR_SERVER(.address = ":80", .workers = group, .handler = &holder,
                                          .arg = state, .memory_budget_bytes = BUDGET_KIB * KIB),
                             &state->server, error);
}

static void halt(void *arg)
{
    struct state *state = arg;
    weir_server_free(state->server);
    for (size_t i = 0; i < state->count; i++) {
        weir_channel_release(state->clients[i].near);
        weir_channel_release(state->clients[i].far);
    }
}

static struct state *start(weir_sim *sim)
{
    struct state *state = weir_sim_state(sim);
    state->sim = sim;
    state->server_group = weir_sim_group(weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "server", .loops = LOOPS, .boot = boot, .halt = halt, .arg = state)));
    state->client_group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client")));
    return state;
}

static void connected(weir_channel *channel, const weir_error *error, void *client)
{
    ((struct client *)client)->near = channel ? weir_channel_retain(channel) : NULL;
}

static struct client *join(struct state *state)
{
    static const weir_handler quiet = WEIR_HANDLER(.name = "quiet");
    struct client *client = &state->clients[state->count++];
    weir_connect(&WEIR_CLIENT(.address = "server:80", .group = state->client_group, .handler = &quiet,
                              .done = connected, .arg = client),
                 NULL, NULL);
    while (!(client->near && client->far) &&
           weir_sim_check(state->sim, weir_sim_now_ms(state->sim) < 60000, "no connection"))
        weir_sim_run(state->sim, 10);
    return client;
}

static void grow(const struct client *client, size_t kib)
{
    static const char zeros[2 * BUDGET_KIB];
    weir_channel_write_data(client->near, zeros, kib);
}

static weir_loop_stats sum_of_stats(const struct state *state)
{
    weir_loop_stats sum = WEIR_LOOP_STATS, one = sum;
    for (size_t i = 0; i < LOOPS; i++) {
        weir_loop_get_stats(weir_group_loop(state->server_group, i), &one);
        sum.held_bytes += one.held_bytes;
        sum.budget_pauses += one.budget_pauses;
        sum.shed_at_budget += one.shed_at_budget;
        sum.yields += one.yields;
    }
    return sum;
}

static bool is_shed(const struct client *client)
{
    return weir_channel_close_reason(client->far) == WEIR_ESHED;
}

/* Three clients, each on a loop of its own, of which the last asks for more than is left. */
static struct state *exceed_budget(weir_sim *sim)
{
    struct state *state = start(sim);
    struct client *small = join(state), *middle = join(state), *largest = join(state);
    grow(small, 50);
    grow(middle, 300);
    weir_sim_run(sim, 1000);
    grow(largest, 800);
    while (!sum_of_stats(state).budget_pauses &&
           weir_sim_check(sim, weir_sim_now_ms(sim) < 60000, "no pause"))
        weir_sim_run(sim, 10);
    size_t kib_read = largest->kib_read;
    grow(small, 10);
    weir_sim_run(sim, 2 * SOON_MS);
    weir_sim_check(sim, kib_read <= 651 && largest->kib_read == kib_read, "the largest was read on");
    weir_sim_check(sim, small->kib_read == 60, "a small holder was not read");
    weir_sim_check(sim, sum_of_stats(state).shed_at_budget == 0, "a client was shed within the grace");
    return state;
}

static void make_room(weir_sim *sim, void *arg)
{
    struct state *state = exceed_budget(sim);
    weir_channel_abort(state->clients[1].far, 0);
    weir_sim_run(sim, 10 * GRACE_MS);
    weir_sim_check(sim, state->clients[2].kib_read == 800, "the largest was not resumed");
    weir_sim_check(sim, sum_of_stats(state).held_bytes == 860 * KIB, "the wrong sum is held");
}

static void stay_over(weir_sim *sim, void *arg)
{
    struct state *state = exceed_budget(sim);
    weir_sim_run(sim, GRACE_MS + SOON_MS);
    weir_sim_check(sim, is_shed(&state->clients[2]), "the largest was not shed");
    weir_sim_check(sim, sum_of_stats(state).held_bytes == 360 * KIB,
                   "the others did not keep what they held");
}

static void outgrow_an_idle_holder(weir_sim *sim, void *arg)
{
    struct state *state = start(sim);
    struct client *idle = join(state), *growing = join(state);
    grow(idle, 900);
    weir_sim_run(sim, 1000);
    grow(growing, 400);
    weir_sim_run(sim, 3 * GRACE_MS);
    weir_sim_check(sim, is_shed(idle), "the largest, on another loop, was not shed");
    weir_sim_check(sim, !is_shed(growing) && growing->kib_read == 400, "the smaller one was not served");
}

static void grow_at_random(weir_sim *sim, void *arg)
{
    struct state *state = start(sim);
    struct client *modest = join(state);
    while (state->count < MOST_CLIENTS)
        join(state);
    for (size_t step = 0; step < 40; step++) {
        grow(&state->clients[1 + weir_sim_random(sim, MOST_CLIENTS - 1)], weir_sim_random(sim, 300));
        grow(modest, step % 10 == 0);
        weir_sim_run(sim, weir_sim_random(sim, 200));
        weir_sim_check(sim, sum_of_stats(state).held_bytes < BUDGET_KIB * KIB * 3 / 2,
                       "far too much is held");
    }
    weir_sim_run(sim, 60 * GRACE_MS);
    size_t kib_held = 0;
    for (size_t i = 0; i < state->count; i++)
        kib_held += is_shed(&state->clients[i]) ? 0 : state->clients[i].kib_read;
    weir_loop_stats stats = sum_of_stats(state);
    weir_sim_check(sim, kib_held <= BUDGET_KIB && stats.held_bytes == kib_held * KIB, "%zu KiB are held",
                   kib_held);
    weir_sim_check(sim, !is_shed(modest) && modest->kib_read == 4, "a modest client was not served");
    *(uint64_t *)arg = *(uint64_t *)arg * 31 + stats.yields + 1000 * stats.budget_pauses + kib_held;
}

static void ignore_line(void *arg, const char *line)
{
}

static uint64_t explore(weir_sim_test *test, size_t seeds)
{
    uint64_t digest = 0;
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = seeds, .state_size = sizeof(struct state), .arg = &digest,
                                   .trace = ignore_line, .max_delay_ms = 5),
                         test, &error))
        fail_msg("%s", error.message);
    return digest;
}

static void the_largest_is_paused_until_there_is_room(void **unused)
{
    explore(make_room, 10);
}

static void and_is_shed_if_there_is_none_within_a_second(void **unused)
{
    explore(stay_over, 10);
}

static void the_largest_is_found_on_any_loop(void **unused)
{
    explore(outgrow_an_idle_holder, 10);
}

static void any_growth_ends_within_the_budget_and_a_seed_decides_how(void **unused)
{
    assert_int_equal(explore(grow_at_random, 10), explore(grow_at_random, 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_is_paused_until_there_is_room),
        cmocka_unit_test(and_is_shed_if_there_is_none_within_a_second),
        cmocka_unit_test(the_largest_is_found_on_any_loop),
        cmocka_unit_test(any_growth_ends_within_the_budget_and_a_seed_decides_how),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
