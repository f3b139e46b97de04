/* local_test.c: channels inside one process, across real threads and across simulated loops.
 * transports: none */
#include "support/counter.h"

#include <weir/weir.h>

static const weir_msg_type number_type = WEIR_MSG_TYPE(.name = "number", .plain_size = sizeof(long));

/* It writes the numbers below `to_send` as fast as it may, and expects the same in turn. */
struct party {
    long to_send, sent, received, pauses_at, aborts_at;
    bool closes, shuts_down, refuses, is_out_of_order, input_ended, is_removed;
    size_t most_pending;
    int marked, reason, failure;
    struct counter opened, ended;
};

static void note_marker(void *party, int status)
{
    ((struct party *)party)->marked = status ? status : 1;
}

static int send_more(weir_ctx *ctx)
{
    struct party *party = weir_ctx_arg(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    while (party->sent < party->to_send && weir_channel_is_writable(channel)) {
        if (weir_ctx_write(ctx, weir_msg_of(&number_type, &party->sent)))
            return 0;
        if (weir_channel_pending_bytes(channel) > party->most_pending)
            party->most_pending = weir_channel_pending_bytes(channel);
        if (++party->sent < party->to_send)
            continue;
        weir_ctx_mark(ctx, note_marker, party);
        return party->closes ? weir_ctx_close(ctx) : party->shuts_down ? weir_ctx_shutdown(ctx) : 0;
    }
    return 0;
}

static int take(weir_ctx *ctx, weir_msg msg)
{
    struct party *party = weir_ctx_arg(ctx);
    party->is_out_of_order |= *(const long *)weir_msg_as(msg, &number_type) != party->received++;
    if (party->received == party->pauses_at) {
        weir_ctx_pause(ctx);
        weir_ctx_start_timer(ctx, 10000);
    }
    if (party->received == party->aborts_at)
        weir_channel_abort(weir_ctx_channel(ctx), 0);
    return 0;
}

static int go_on(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return 0;
}

static int input_end(weir_ctx *ctx)
{
    struct party *party = weir_ctx_arg(ctx);
    party->input_ended = true;
    return party->shuts_down ? 0 : weir_ctx_fire_input_end(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct party *party = weir_ctx_arg(ctx);
    party->reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    party->is_removed = true;
    counter_add(&party->ended, 1);
}

static const weir_handler player =
    WEIR_HANDLER(.name = "player", .active = send_more, .writability = send_more, .read = take,
                 .timer = go_on, .input_end = input_end, .removed = removed);

static int set_up(weir_channel *channel, void *party)
{
    int err = weir_pipeline_add(channel, weir_stage_of(&player, party));
    return !err && ((struct party *)party)->refuses ? WEIR_EPROTO : err;
}

static void done(weir_channel *channel, const weir_error *error, void *arg)
{
    struct party *party = arg;
    party->failure = channel ? 0 : party->is_removed || !party->refuses ? error->code : 1;
    counter_add(&party->opened, 1);
}

#define END(party, ...) (&WEIR_LOCAL(.setup = set_up, .done = done, .arg = (party), __VA_ARGS__))

static void threads_exchange_streams_in_order_within_the_water_marks(void **unused)
{
    (void)unused;
    enum { COUNT = 30000 };
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 2), &group, NULL), 0);
    struct party parties[2] = {{.to_send = COUNT, .shuts_down = true},
                               {.to_send = COUNT, .shuts_down = true}};
    assert_int_equal(
        weir_local_pair(END(&parties[0], .group = group), END(&parties[1], .group = group), NULL), 0);
    for (struct party *party = parties; party < parties + 2; party++) {
        counter_wait(&party->ended, 1);
        assert_true(party->received == COUNT && !party->is_out_of_order && party->input_ended);
        assert_true(party->marked == 1 && !party->reason && counter_get(&party->opened) == 1);
        assert_in_range(party->most_pending, 1, 65 << 10);
    }
    weir_group_free(group);
}

static void names_are_taken_refused_and_given_up(void **unused)
{
    (void)unused;
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 2), &group, NULL), 0);
    struct party accepted = {0}, client = {.to_send = 3, .closes = true};
    weir_local_server *server, *second;
    weir_error error;
    assert_int_equal(weir_local_listen("sums", END(&accepted, .group = group), &server, NULL), 0);
    assert_int_equal(weir_local_listen("sums", END(&accepted, .group = group), &second, NULL), -EADDRINUSE);
    assert_int_equal(weir_local_connect("sums", &WEIR_LOCAL(), NULL), WEIR_EINVAL);
    assert_int_equal(weir_local_connect("sums", END(&client, .group = group), NULL), 0);
    weir_local_server_free(server);
    assert_int_equal(weir_local_connect("sums", END(&client, .group = group), &error), -ECONNREFUSED);
    assert_non_null(strstr(error.message, "\"sums\""));
    counter_wait(&accepted.ended, 1);
    counter_wait(&client.ended, 1);
    assert_true(accepted.received == 3 && !accepted.reason && !client.reason);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_int_equal(weir_local_pair(END(&client, .group = group), END(&client, .group = group), NULL),
                     WEIR_ECLOSED);
    weir_group_free(group);
}

/* Whatever the timing, each of these pairs ends in one way. */
static const struct story {
    const char *name;
    struct party one, other;
    uint64_t stall_timeout_ms;
    int reason, other_reason;
    long received; /* by the other */
} stories[] = {
    {"a close waits for a pause", {5000, .closes = true}, {.pauses_at = 9}, .received = 5000},
    {"a close stalls", {20, .closes = true}, {.pauses_at = 9}, 1000, WEIR_ESTALLED, -ECONNRESET, 9},
    {"a flood stalls", {.to_send = 5000}, {.pauses_at = 9}, 1000, WEIR_ESTALLED, -ECONNRESET, 9},
    {"a little may wait", {20, .shuts_down = true}, {.pauses_at = 9}, 1000, .received = 20},
    {"an abort resets", {.to_send = 5000}, {.aborts_at = 9}, 0, -ECONNRESET, -ECONNABORTED, 9},
    {"a setup fails", {.to_send = 1}, {.refuses = true}, 0, -ECONNRESET, WEIR_EPROTO, 0},
};

static void tell_story(weir_sim *sim, void *arg)
{
    const struct story *story = arg;
    struct party *one = weir_sim_state(sim), *other = one + 1;
    *one = story->one;
    *other = story->other;
    weir_group *group = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "host", .loops = 2)));
    weir_loop *other_loop = weir_group_loop(group, weir_sim_random(sim, 2));
    weir_local_pair(
        END(one, .group = group, .channel = &WEIR_CHANNEL(.stall_timeout_ms = story->stall_timeout_ms)),
        END(other, .loop = other_loop), NULL);
    weir_sim_run(sim, 50000);
    weir_sim_check(sim, one->is_removed && other->is_removed, "%s: both end", story->name);
    weir_sim_check(sim, one->reason == story->reason && other->reason == story->other_reason,
                   "%s: the reasons are %d and %d", story->name, one->reason, other->reason);
    weir_sim_check(sim, other->received == story->received && !other->is_out_of_order, "%s: %ld came",
                   story->name, other->received);
    weir_sim_check(sim, (one->marked == 1) == !story->reason, "%s: the marker got %d", story->name,
                   one->marked);
    weir_sim_check(sim, other->failure == (other->refuses ? WEIR_EPROTO : 0), "%s: done", story->name);
}

static void each_story_has_its_ending(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < sizeof stories / sizeof *stories; i++)
        assert_int_equal(weir_sim_explore(&WEIR_SIM(.seeds = 8, .state_size = 2 * sizeof(struct party),
                                                    .arg = (void *)&stories[i]),
                                          tell_story, NULL),
                         0);
}

/* Both hosts take one name. Their pairs close at once, and a drain or a crash may come at any point. */
static void interrupt_two_hosts(weir_sim *sim, void *arg)
{
    (void)arg;
    struct party *parties = weir_sim_state(sim);
    weir_sim_host *hosts[2];
    weir_local_server *servers[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        hosts[i] = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = i ? "b" : "a", .loops = 2));
        weir_group *group = weir_sim_group(hosts[i]);
        parties[i] = parties[i + 2] = (struct party){.to_send = 100, .closes = true, .pauses_at = 1};
        weir_sim_check(sim,
                       !weir_local_listen("name", END(&parties[i], .group = group), &servers[i], NULL) &&
                           !weir_local_connect("name", END(&parties[i + 2], .group = group), NULL),
                       "each host has its own names");
    }
    for (size_t i = 0; i < 2; i++)
        weir_local_server_free(servers[i]);
    if (weir_sim_random(sim, 2))
        weir_sim_run(sim, weir_sim_random(sim, 2));
    weir_group_drain(weir_sim_group(hosts[0]), 5000);
    weir_sim_crash(hosts[1]);
    weir_sim_run(sim, 4000);
    for (size_t i = 0; i < 4; i++)
        weir_sim_check(sim,
                       counter_get(&parties[i].opened) == 1 && (parties[i].is_removed || parties[i].failure),
                       "end %zu is told once, and goes", i);
}

static void a_drain_or_a_crash_leaves_nothing(void **unused)
{
    (void)unused;
    assert_int_equal(
        weir_sim_explore(&WEIR_SIM(.state_size = 4 * sizeof(struct party)), interrupt_two_hosts, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_exchange_streams_in_order_within_the_water_marks),
        cmocka_unit_test(names_are_taken_refused_and_given_up),
        cmocka_unit_test(each_story_has_its_ending),
        cmocka_unit_test(a_drain_or_a_crash_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
