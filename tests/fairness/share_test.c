/* share_test.c: each channel's share of a turn, shown by the order of events and by counts of work. */
#include "crowd.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

/* A turn's budget is a millisecond in each phase, and weir_loop_run_once settles twice. */
enum { BUDGET_NS = 1000000, PHASES = 3, DECODE_NS = 100, STEP_NS = 100000 };

/* What one handler has done, and is to do. */
struct tally {
    size_t done;
    uint64_t spend_ns, burn_ns;
    size_t steps_due, done_at_end;
};

static void burn(uint64_t ns)
{
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    do
        clock_gettime(CLOCK_MONOTONIC, &now);
    while ((uint64_t)((now.tv_sec - start.tv_sec) * 1000000000 + now.tv_nsec - start.tv_nsec) < ns);
}

/* Each byte is a message, and must be the next of the pattern. */
static int decode_byte(weir_ctx *ctx, weir_bytes *input)
{
    struct tally *tally = weir_ctx_arg(ctx);
    assert_int_equal(*weir_bytes_take(input, 1).data, (uint8_t)(tally->done++ % 251));
    if (tally->spend_ns)
        weir_spend_share(tally->spend_ns);
    if (tally->burn_ns)
        burn(tally->burn_ns);
    return 0;
}

static int note_end(weir_ctx *ctx)
{
    struct tally *tally = weir_ctx_arg(ctx);
    tally->done_at_end = tally->done;
    return weir_ctx_fire_input_end(ctx);
}

static const weir_handler byte_decoder = WEIR_HANDLER(.decode = decode_byte, .input_end = note_end);

static int take_steps(weir_ctx *ctx)
{
    struct tally *tally = weir_ctx_arg(ctx);
    while (tally->done < tally->steps_due && weir_ctx_ask_share(ctx, STEP_NS))
        tally->done++;
    return 0;
}

static int begin_steps(weir_ctx *ctx, weir_msg msg)
{
    return take_steps(ctx);
}

static const weir_handler stepper = WEIR_HANDLER(.read = begin_steps, .resume = take_steps);

static void send_pattern(const struct client *client, size_t len)
{
    static uint8_t pattern[64 * 1024];
    for (size_t i = 0; i < len; i++)
        pattern[i] = (uint8_t)(i % 251);
    peer_send(client->peer, pattern, len);
}

/* Returns the most by which `*count` grew in one turn, on its way to `total`. */
static size_t most_in_a_turn(const size_t *count, size_t total)
{
    size_t most = 0, before = *count;
    turn_until((most = MAX(most, *count - before), (before = *count) >= total));
    return most;
}

static void expect_echo(const struct client *light)
{
    peer_send_text(light->peer, "x");
    turn_until(client_take(light));
}

static void a_decoder_is_held_to_its_share_whatever_makes_it_costly(void **unused)
{
    static const struct {
        const char *name;
        struct tally tally;
        size_t messages, most_in_a_turn;
    } cases[] = {
        {"many cheap messages", {0}, 60000, PHASES * BUDGET_NS / DECODE_NS},
        {"work that it declares", {.spend_ns = STEP_NS}, 300, PHASES * BUDGET_NS / STEP_NS},
        /* The clock is first read after 40 messages, and counts from the next 40 on. */
        {"work that only the clock sees", {.burn_ns = STEP_NS / 2}, 800, PHASES * 82},
    };
    crowd_start(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        static struct tally tallies[3];
        tallies[i] = cases[i].tally;
        send_pattern(crowd_join(weir_stage_of(&byte_decoder, &tallies[i])), cases[i].messages);
        size_t most = most_in_a_turn(&tallies[i].done, cases[i].messages);
        if (most > cases[i].most_in_a_turn)
            fail_msg("%s: %zu messages in one turn", cases[i].name, most);
    }
    assert_true(crowd_stats().yields > 0);
}

static void input_that_waits_is_no_fault_and_comes_before_the_end(void **unused)
{
    static struct tally tally = {.spend_ns = STEP_NS};
    crowd_start(NULL, &WEIR_SERVER(.channel = &WEIR_CHANNEL(.max_undecoded_bytes = 8)));
    struct client *client = crowd_join(weir_stage_of(&byte_decoder, &tally));
    send_pattern(client, 500);
    shutdown(client->peer, SHUT_WR);
    turn_until(!weir_channel_is_open(client->channel));
    assert_int_equal(weir_channel_close_reason(client->channel), 0);
    assert_int_equal(tally.done_at_end, 500);
}

static void a_drain_waits_for_input_that_was_put_off(void **unused)
{
    static struct tally tally = {.spend_ns = STEP_NS};
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_stage_of(&byte_decoder, &tally));
    send_pattern(client, 500);
    turn_until(tally.done);
    weir_group_drain(crowd.group, TEST_PATIENCE_MS);
    turn_until(!weir_channel_is_open(client->channel));
    assert_int_equal(tally.done, 500);
}

static void many_heavy_channels_share_one_budget_and_a_light_one_passes_them(void **unused)
{
    enum { HEAVIES = 30, STEPS = 50 };
    static struct tally tallies[HEAVIES];
    crowd_start(NULL, NULL);
    struct client *light = crowd_join(weir_stage_of(&echo_handler, NULL)), *heavies[HEAVIES];
    for (size_t i = 0; i < HEAVIES; i++) {
        tallies[i].steps_due = STEPS;
        heavies[i] = crowd_join(weir_stage_of(&stepper, &tallies[i]));
    }
    for (size_t i = 0; i < HEAVIES; i++)
        peer_send_text(heavies[i]->peer, "x");
    turn_until(crowd_stats().received_bytes == HEAVIES);

    expect_echo(light);
    for (size_t before = SIZE_MAX, total = 0; total < HEAVIES * STEPS; before = total) {
        size_t least = STEPS, most = 0;
        total = 0;
        for (size_t i = 0; i < HEAVIES; i++) {
            total += tallies[i].done;
            least = MIN(least, tallies[i].done);
            most = MAX(most, tallies[i].done);
        }
        if (before == SIZE_MAX)
            assert_true(total < HEAVIES * STEPS / 4);
        else
            assert_in_range(total - before, 1, 2 * PHASES * BUDGET_NS / STEP_NS);
        assert_true(most < STEPS || least > 0);
        assert_int_equal(weir_loop_run_once(crowd.loop, 0), 0);
    }
}

static void a_light_request_behind_hundreds_of_heavy_ones_waits_few_turns(void **unused)
{
    enum { HEAVIES = 400, MOST_TURNS = 6 };
    static struct tally tallies[HEAVIES];
    crowd_start(NULL, NULL);
    struct client *light = crowd_join(weir_stage_of(&echo_handler, NULL));
    for (size_t i = 0; i < HEAVIES; i++) {
        tallies[i].steps_due = 10;
        crowd_join(weir_stage_of(&stepper, &tallies[i]));
    }
    expect_echo(light);
    for (size_t i = 1; i <= HEAVIES; i++)
        peer_send_text(crowd.clients[i].peer, "x");
    peer_send_text(light->peer, "x");
    size_t turns = 0;
    turn_until(client_take(light) || (turns++, false));
    assert_in_range(turns, 1, MOST_TURNS);
}

static struct {
    struct tally tally;
    const struct client *light;
    uint64_t received_bytes; /* once the light request has been read */
    size_t shares_before_reply;
    bool has_reply;
} watcher;

static int watch_for_reply(weir_ctx *ctx)
{
    watcher.has_reply |= client_take(watcher.light) > 0;
    if (!watcher.has_reply && crowd_stats().received_bytes == watcher.received_bytes)
        watcher.shares_before_reply++;
    return take_steps(ctx);
}

static void a_reply_leaves_before_the_channels_in_line_are_served(void **unused)
{
    static const weir_handler watching = WEIR_HANDLER(.read = begin_steps, .resume = watch_for_reply);
    crowd_start(NULL, NULL);
    watcher.tally.steps_due = SIZE_MAX;
    watcher.received_bytes = 2;
    watcher.light = crowd_join(weir_stage_of(&echo_handler, NULL));
    peer_send_text(crowd_join(weir_stage_of(&watching, &watcher.tally))->peer, "x");
    turn_until(watcher.tally.done);
    peer_send_text(watcher.light->peer, "x");
    turn_until(watcher.has_reply);
    watcher.tally.steps_due = 0;
    assert_int_equal(watcher.shares_before_reply, 0);
}

static int pause_at_once(weir_ctx *ctx)
{
    weir_ctx_pause(ctx);
    return 0;
}

static void a_handler_that_was_refused_resumes_even_under_a_pause(void **unused)
{
    static const weir_handler pauser = WEIR_HANDLER(.added = pause_at_once);
    static struct tally tally = {.steps_due = 200};
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_stage_of(&stepper, &tally));
    peer_send_text(client->peer, "x");
    turn_until(tally.done);
    assert_true(tally.done < tally.steps_due);
    weir_pipeline_add(client->channel, weir_stage_of(&pauser, NULL));
    turn_until(tally.done == tally.steps_due);
}

static void a_channel_may_be_aborted_while_it_waits(void **unused)
{
    static struct tally tally = {.steps_due = 200};
    crowd_start(NULL, NULL);
    struct client *client = crowd_join(weir_stage_of(&stepper, &tally));
    peer_send_text(client->peer, "x");
    turn_until(tally.done);
    size_t done = tally.done;
    weir_channel_abort(client->channel, 0);
    turn_until(crowd_stats().connections == 0);
    assert_int_equal(tally.done, done);
}

static int follow_with_a_notice(weir_ctx *ctx, weir_msg msg)
{
    static const weir_msg_type notice = WEIR_MSG_TYPE(.name = "notice");
    weir_ctx_fire_read(ctx, msg);
    return weir_ctx_fire_read(ctx, weir_msg_of(&notice, NULL));
}

static int note_notice(weir_ctx *ctx, weir_msg msg)
{
    struct tally *tally = weir_ctx_arg(ctx);
    tally->done_at_end = tally->done;
    return 0;
}

static void a_message_of_another_type_does_not_overtake_bytes_that_wait(void **unused)
{
    static const weir_handler heedless = WEIR_HANDLER(.read = follow_with_a_notice);
    static const weir_handler witness = WEIR_HANDLER(.read = note_notice);
    static struct tally tally = {.spend_ns = STEP_NS};
    crowd_start(NULL, NULL);
    send_pattern(crowd_join(weir_stage_of(&heedless, NULL), weir_stage_of(&byte_decoder, &tally),
                            weir_stage_of(&witness, &tally)),
                 200);
    turn_until(tally.done);
    assert_int_equal(tally.done_at_end, 200);
}

/* The kernel takes megabytes for each of these at once, so only the budget can spread them over turns. */
static void files_are_sent_a_share_at_a_time(void **unused)
{
    enum { CLIENTS = 40, FILE_BYTES = 1 << 20, BYTES_IN_BUDGET = 4 << 20 };
    crowd_start(NULL, &WEIR_SERVER(.socket = &WEIR_SOCKET()));
    int fd = memfd_create("large", MFD_CLOEXEC);
    weir_file *file;
    assert_int_equal(ftruncate(fd, FILE_BYTES), 0);
    assert_int_equal(weir_file_adopt(fd, &file, NULL), 0);
    weir_file_range whole = weir_file_whole(file);
    for (size_t i = 0; i < CLIENTS; i++)
        crowd_join({0});
    for (size_t i = 0; i < CLIENTS; i++)
        weir_channel_write(crowd.clients[i].channel, weir_msg_of(&weir_file_range_type, &whole));
    weir_file_release(file);

    assert_int_equal(weir_loop_run_once(crowd.loop, 0), 0);
    assert_in_range(crowd_stats().sent_bytes, 1, (PHASES + 1) * BYTES_IN_BUDGET);
    for (size_t i = 0; i < CLIENTS; i++) {
        size_t got = 0;
        turn_until((got += client_take(&crowd.clients[i])) == FILE_BYTES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(a_decoder_is_held_to_its_share_whatever_makes_it_costly),
        crowd_test(input_that_waits_is_no_fault_and_comes_before_the_end),
        crowd_test(a_drain_waits_for_input_that_was_put_off),
        crowd_test(many_heavy_channels_share_one_budget_and_a_light_one_passes_them),
        crowd_test(a_light_request_behind_hundreds_of_heavy_ones_waits_few_turns),
        crowd_test(a_reply_leaves_before_the_channels_in_line_are_served),
        crowd_test(a_handler_that_was_refused_resumes_even_under_a_pause),
        crowd_test(a_channel_may_be_aborted_while_it_waits),
        crowd_test(a_message_of_another_type_does_not_overtake_bytes_that_wait),
        crowd_test(files_are_sent_a_share_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
