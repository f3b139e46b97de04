/* planted_test.c: plants one bug at a time in the echo server, to show that each check can fail.
 * transports: none */
#include "sim/trial.h"
#include "support/test.h"

/* What the bugs leak, to be freed once they are caught. */
static weir_bytes forgotten_bytes;
static weir_channel *forgotten_channel;

static int pass(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_fire_read(ctx, msg);
}

static int repeat_a_lone_byte(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_bytes(msg)->len == 1)
        pass(ctx, msg);
    return pass(ctx, msg);
}

static int swap_when_unwritable(weir_ctx *ctx, weir_msg msg)
{
    if (weir_channel_is_writable(weir_ctx_channel(ctx)))
        return pass(ctx, msg);
    weir_bytes back = *weir_msg_bytes(msg), front = weir_bytes_take(&back, back.len / 2);
    pass(ctx, weir_msg_of_bytes(&back));
    return pass(ctx, weir_msg_of_bytes(&front));
}

static int take_a_short_read_for_the_end(weir_ctx *ctx, weir_msg msg)
{
    const struct trial *trial = weir_ctx_arg(ctx);
    return weir_msg_bytes(msg)->len < 3 && trial->meddling ? weir_ctx_close(ctx) : pass(ctx, msg);
}

static int pause_with_no_resume(weir_ctx *ctx)
{
    if (!weir_channel_is_writable(weir_ctx_channel(ctx)))
        weir_ctx_pause(ctx);
    return 0;
}

static int ignore_backpressure(weir_ctx *ctx)
{
    /* Only a long stream shows this bug, and few seeds have one by themselves. */
    ((struct trial *)weir_ctx_arg(ctx))->longest_stream = TRIAL_STREAM_BYTES;
    return weir_channel_configure(weir_ctx_channel(ctx), &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF),
                                  NULL);
}

static int read_after_the_end(weir_ctx *ctx)
{
    weir_ctx_fire_input_end(ctx);
    return pass(ctx, weir_msg_of_bytes(&(weir_bytes){0}));
}

static int swallow_the_end(weir_ctx *ctx)
{
    return 0;
}

static int promise_a_goodbye(weir_ctx *ctx)
{
    *(struct promise **)weir_ctx_state(ctx) = promise_make(weir_ctx_arg(ctx), "a goodbye", NULL);
    return 0;
}

static void say_goodbye(weir_ctx *ctx)
{
    promise_keep(*(struct promise **)weir_ctx_state(ctx));
}

static int say_goodbye_at_an_error(weir_ctx *ctx, const weir_error *error)
{
    say_goodbye(ctx);
    return error->code;
}

static int leak_a_block_at_a_reset(weir_ctx *ctx, const weir_error *error)
{
    if (error->code == -ECONNRESET && !forgotten_bytes.block)
        weir_bytes_copy(&(weir_bytes){(const uint8_t *)"x", 1}, weir_ctx_pool(ctx), &forgotten_bytes);
    return error->code;
}

static int leak_the_channel_at_a_reset(weir_ctx *ctx, const weir_error *error)
{
    if (error->code == -ECONNRESET && !forgotten_channel)
        forgotten_channel = weir_channel_retain(weir_ctx_channel(ctx));
    return error->code;
}

static const struct bug {
    weir_handler handler;
    const char *verdict;
} bugs[] = {
    {WEIR_HANDLER(.name = "repeats a lone byte", .read = repeat_a_lone_byte), "wrong bytes"},
    {WEIR_HANDLER(.name = "reorders when unwritable", .read = swap_when_unwritable), "wrong bytes"},
    {WEIR_HANDLER(.name = "takes a short read for the end", .read = take_a_short_read_for_the_end),
     "and no error"},
    {WEIR_HANDLER(.name = "never resumes", .writability = pause_with_no_resume), "is stuck"},
    {WEIR_HANDLER(.name = "ignores back-pressure", .active = ignore_backpressure), "of output are queued"},
    {WEIR_HANDLER(.name = "reads after the end", .input_end = read_after_the_end),
     "`read` came after `input_end`"},
    {WEIR_HANDLER(.name = "never closes", .input_end = swallow_the_end), "is stuck"},
    {WEIR_HANDLER(.name = "calls back twice", .state_size = sizeof(void *), .added = promise_a_goodbye,
                  .error = say_goodbye_at_an_error, .removed = say_goodbye),
     "a goodbye ran twice"},
    {WEIR_HANDLER(.name = "never calls back", .state_size = sizeof(void *), .added = promise_a_goodbye),
     "left over"},
    {WEIR_HANDLER(.name = "leaks a block", .error = leak_a_block_at_a_reset), "blocks, were not released"},
    {WEIR_HANDLER(.name = "leaks a channel", .error = leak_the_channel_at_a_reset), "leak: a channel"},
};

static void ignore_line(void *arg, const char *line)
{
}

static void is_caught(void **state)
{
    const struct bug *bug = *state;
    weir_error error = {.message = "no seed failed"};
    weir_sim_explore(&WEIR_SIM(.seeds = 500, .state_size = sizeof(struct trial), .trace = ignore_line,
                               .arg = &(struct plan){&echo_scenario, &bug->handler}),
                     trial_simulate, &error);
    weir_bytes_release(&forgotten_bytes);
    weir_channel_release(forgotten_channel);
    forgotten_channel = NULL;
    print_message("%s\n", error.message);
    assert_non_null(strstr(error.message, bug->verdict));
}

int main(void)
{
    struct CMUnitTest tests[sizeof bugs / sizeof *bugs];
    for (size_t i = 0; i < sizeof bugs / sizeof *bugs; i++)
        tests[i] = (struct CMUnitTest){bugs[i].handler.name, is_caught, .initial_state = (void *)&bugs[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
