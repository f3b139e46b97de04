/* meddler.c: handlers that pass everything on, check what weir promises them, and do at random all that a
 * handler may. */
#include "sim/trial.h"

enum {
    /* A whole body of the fetch scenario, or a read with a piece that a codec had kept. */
    MOST_PENDING_BYTES = TRIAL_HIGH_WATER_BYTES + (128 << 10),
    BACKLOG_BYTES = 2 * (256 + 64) << 10, /* of each handler on an executor, with a read, in each direction */
    MOST_POOLED_BYTES = 4 << 20
};

enum phase { UNBORN, ADDED, ACTIVE, INPUT_ENDED, INACTIVE, REMOVED };
static const char *const phase_names[] = {"nothing", "added", "active", "input_end", "inactive", "removed"};

struct meddler {
    enum phase phase;
    bool paused, taken_out, on_executor;
    unsigned callbacks_due;
};

static const weir_handler plain, hoarder, blocker;

static struct trial *trial_of(weir_ctx *ctx)
{
    return weir_ctx_arg(ctx);
}

static void expect(weir_ctx *ctx, const char *hook, enum phase first, enum phase last)
{
    const struct meddler *self = weir_ctx_state(ctx);
    trial_check(trial_of(ctx), self->phase >= first && self->phase <= last, "`%s` came after `%s`", hook,
                phase_names[self->phase]);
}

static void advance(weir_ctx *ctx, enum phase first, enum phase last, enum phase next)
{
    expect(ctx, phase_names[next], first, last);
    ((struct meddler *)weir_ctx_state(ctx))->phase = next;
}

static void check_memory(weir_ctx *ctx)
{
    size_t pending = weir_channel_pending_bytes(weir_ctx_channel(ctx));
    size_t backlogs = trial_of(ctx)->blockers * BACKLOG_BYTES;
    size_t replay = trial_of(ctx)->scenario->replays_streams ? trial_of(ctx)->longest_stream : 0;
    bool is_flushing =
        trial_of(ctx)->scenario->flushes_at_close && !weir_channel_is_open(weir_ctx_channel(ctx));
    size_t flushed = is_flushing ? trial_of(ctx)->longest_stream : 0;
    trial_check(trial_of(ctx), pending <= MOST_PENDING_BYTES + backlogs + replay + flushed,
                "%zu bytes of output are queued", pending);
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(weir_ctx_pool(ctx), &stats);
    trial_check(trial_of(ctx), stats.used_bytes <= MOST_POOLED_BYTES + backlogs + TRIAL_WAVE * replay,
                "%zu bytes of the pool are in use", stats.used_bytes);
}

/* What a meddler may do. Each returns the result of weir's call. */

static weir_stage another(struct trial *trial)
{
    /* A real executor would run its hooks on another thread than the trial's. */
    if (!trial->executor || !trial->sim || trial_random(trial, 8))
        return meddler(trial);
    trial->blockers++;
    return weir_stage_on(trial->executor, weir_stage_of(&blocker, trial));
}

static int add_before(weir_ctx *ctx)
{
    return weir_pipeline_add_before(ctx, another(trial_of(ctx)));
}

static int add_after(weir_ctx *ctx)
{
    return weir_pipeline_add_after(ctx, another(trial_of(ctx)));
}

static int leave(weir_ctx *ctx)
{
    ((struct meddler *)weir_ctx_state(ctx))->taken_out = true;
    return weir_pipeline_remove(ctx);
}

static int be_replaced(weir_ctx *ctx)
{
    int err = weir_pipeline_replace(ctx, meddler(trial_of(ctx)));
    ((struct meddler *)weir_ctx_state(ctx))->taken_out |= !err;
    return err;
}

static int remove_another(weir_ctx *ctx)
{
    const weir_handler *const kinds[] = {&plain, &hoarder, &blocker};
    const weir_handler *kind = kinds[trial_random(trial_of(ctx), 3)];
    weir_ctx *other = weir_pipeline_find(weir_ctx_channel(ctx), kind->name);
    return !other ? 0 : kind == &blocker ? weir_pipeline_remove(other) : leave(other);
}

static int pause_a_while(weir_ctx *ctx)
{
    struct trial *trial = trial_of(ctx);
    ((struct meddler *)weir_ctx_state(ctx))->paused = true;
    trial->last_paused = ctx;
    weir_ctx_pause(ctx);
    weir_ctx_start_timer(ctx, trial->sim ? trial_random_delay_ms(trial) : 0);
    return 0;
}

/* Unlike a timer, another channel's hook may end a pause just before the loop reads. */
static int resume_another(weir_ctx *ctx)
{
    weir_ctx *other = trial_of(ctx)->last_paused;
    if (!other || weir_ctx_loop(other) != weir_ctx_loop(ctx))
        return 0;
    ((struct meddler *)weir_ctx_state(other))->paused = false;
    weir_ctx_stop_timer(other);
    weir_ctx_resume(other);
    return 0;
}

static void called_back(void *promise, int status)
{
    weir_ctx *ctx = promise_keep(promise);
    trial_saw(trial_of(ctx), status);
    ((struct meddler *)weir_ctx_state(ctx))->callbacks_due--;
}

static struct promise *await(weir_ctx *ctx, const char *what)
{
    ((struct meddler *)weir_ctx_state(ctx))->callbacks_due++;
    return promise_make(trial_of(ctx), what, ctx);
}

static int mark(weir_ctx *ctx)
{
    struct promise *promise = await(ctx, "a marker's callback");
    int err = weir_ctx_mark(ctx, called_back, promise);
    trial_check(trial_of(ctx), !promise->calls, "a marker's callback ran inside its call");
    if (err)
        called_back(promise, err);
    return err;
}

static int work(void *promise)
{
    return 0;
}

static int worked(weir_ctx *ctx, void *promise, int status)
{
    called_back(promise, status);
    return 0;
}

static int offload(weir_ctx *ctx)
{
    if (!trial_of(ctx)->executor)
        return 0;
    struct promise *promise = await(ctx, "a job's `done`");
    int err = weir_ctx_offload(ctx, trial_of(ctx)->executor, work, worked, promise);
    if (err)
        called_back(promise, err);
    return err;
}

static void posted(weir_channel *channel, void *promise, int status)
{
    promise_keep(promise);
}

static int post(weir_ctx *ctx)
{
    struct promise *promise = promise_make(trial_of(ctx), "a channel's task", NULL);
    int err = weir_channel_post(weir_ctx_channel(ctx), posted, promise);
    if (err)
        promise_keep(promise);
    return err;
}

static int close_channel(weir_ctx *ctx)
{
    return weir_channel_close(weir_ctx_channel(ctx));
}

static int abort_channel(weir_ctx *ctx)
{
    weir_channel_abort(weir_ctx_channel(ctx), 0);
    return 0;
}

static int report(weir_ctx *ctx)
{
    return weir_ctx_report(ctx, -EIO, "meddle");
}

static int cancel(weir_ctx *ctx)
{
    struct trial *trial = trial_of(ctx);
    weir_attempt_cancel(trial->exchanges[trial_random(trial, trial->begun)].attempt);
    return 0;
}

static const struct deed {
    const char *name;
    int (*run)(weir_ctx *ctx);
} harmless[] = {{"adds before", add_before},
                {"adds after", add_after},
                {"leaves", leave},
                {"is replaced", be_replaced},
                {"removes another", remove_another},
                {"pauses", pause_a_while},
                {"pauses", pause_a_while},
                {"resumes another", resume_another},
                {"marks", mark},
                {"offloads", offload},
                {"posts", post},
                {"flushes", weir_ctx_flush}},
  ruinous[] = {{"closes", weir_ctx_close},   {"closes the channel", close_channel},
               {"aborts", abort_channel},    {"shuts down", weir_ctx_shutdown},
               {"reports an error", report}, {"cancels", cancel}};

static void meddle(weir_ctx *ctx, const char *hook)
{
    struct trial *trial = trial_of(ctx);
    const struct meddler *self = weir_ctx_state(ctx);
    if (self->on_executor || !trial->meddling || !trial->meddling_budget ||
        trial_random(trial, trial->meddling_odds))
        return;
    trial->meddling_budget--;
    bool ruins = trial->meddling == MEDDLING_RUINOUS && trial_random(trial, 12) == 0;
    const struct deed *deed = ruins ? &ruinous[trial_random(trial, sizeof ruinous / sizeof *ruinous)]
                                    : &harmless[trial_random(trial, sizeof harmless / sizeof *harmless)];
    trial->ruined |= ruins;
    if (trial->sim)
        weir_sim_note(trial->sim, "in `%s`, a %s of channel %u %s", hook, weir_ctx_name(ctx),
                      (unsigned)weir_channel_id(weir_ctx_channel(ctx)), deed->name);
    trial_saw(trial, deed->run(ctx));
}

/* Hooks. Those that pass something on meddle both before and after. */

static int added(weir_ctx *ctx)
{
    advance(ctx, UNBORN, UNBORN, ADDED);
    trial_hold(trial_of(ctx));
    return 0;
}

static int blocker_added(weir_ctx *ctx)
{
    ((struct meddler *)weir_ctx_state(ctx))->on_executor = true;
    return added(ctx);
}

static int active(weir_ctx *ctx)
{
    advance(ctx, ADDED, ADDED, ACTIVE);
    meddle(ctx, "active");
    return 0;
}

static int notice(weir_ctx *ctx)
{
    expect(ctx, "a notice", ADDED, INPUT_ENDED);
    meddle(ctx, "a notice");
    return 0;
}

static int timer(weir_ctx *ctx)
{
    struct meddler *self = weir_ctx_state(ctx);
    expect(ctx, "timer", ADDED, INPUT_ENDED);
    trial_check(trial_of(ctx), self->paused && !self->taken_out, "a timer fired that was not running");
    self->paused = false;
    weir_ctx_resume(ctx);
    meddle(ctx, "timer");
    return 0;
}

static void inactive(weir_ctx *ctx)
{
    advance(ctx, ACTIVE, INPUT_ENDED, INACTIVE);
    trial_saw(trial_of(ctx), weir_channel_close_reason(weir_ctx_channel(ctx)));
    meddle(ctx, "inactive");
}

static void removed(weir_ctx *ctx)
{
    const struct meddler *self = weir_ctx_state(ctx);
    bool missed =
        !self->taken_out && !self->on_executor && (self->phase == ACTIVE || self->phase == INPUT_ENDED);
    trial_check(trial_of(ctx), !missed, "`removed` came without `inactive`");
    trial_check(trial_of(ctx), !self->callbacks_due, "`removed` came before a callback");
    advance(ctx, ADDED, INACTIVE, REMOVED);
    if (trial_of(ctx)->last_paused == ctx)
        trial_of(ctx)->last_paused = NULL;
    trial_saw(trial_of(ctx), weir_channel_close_reason(weir_ctx_channel(ctx)));
    trial_let_go(trial_of(ctx));
}

static int read_any(weir_ctx *ctx, weir_msg msg)
{
    const struct meddler *self = weir_ctx_state(ctx);
    expect(ctx, "read", ACTIVE, ACTIVE);
    trial_check(trial_of(ctx), !self->taken_out, "a handler read after its removal");
    meddle(ctx, "read");
    weir_ctx_fire_read(ctx, msg);
    meddle(ctx, "read");
    return 0;
}

static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    weir_bytes all = weir_bytes_take(input, input->len);
    return all.len ? weir_ctx_fire_read(ctx, weir_msg_of_bytes(&all)) : 0;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    const struct meddler *self = weir_ctx_state(ctx);
    trial_check(trial_of(ctx), !self->paused, "a decoder was called during its pause");
    weir_bytes piece = weir_bytes_take(input, 1 + trial_random(trial_of(ctx), 2 * input->len));
    return read_any(ctx, weir_msg_of_bytes(&piece));
}

static int input_end(weir_ctx *ctx)
{
    const struct meddler *self = weir_ctx_state(ctx);
    advance(ctx, ACTIVE, ACTIVE, INPUT_ENDED);
    trial_check(trial_of(ctx), !self->paused, "the input ended during a pause");
    meddle(ctx, "input_end");
    return weir_ctx_fire_input_end(ctx);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    expect(ctx, "event", ADDED, INPUT_ENDED);
    meddle(ctx, "event");
    return weir_ctx_fire_event(ctx, msg);
}

static int error(weir_ctx *ctx, const weir_error *error)
{
    expect(ctx, "error", ADDED, INPUT_ENDED);
    trial_check(trial_of(ctx), error->code < 0 && error->message[0], "an error has no code or no words");
    trial_read(trial_of(ctx), error->message);
    meddle(ctx, "error");
    return weir_ctx_fire_error(ctx, error);
}

static int write_any(weir_ctx *ctx, weir_msg msg)
{
    expect(ctx, "write", ADDED, INPUT_ENDED);
    meddle(ctx, "write");
    int err = weir_ctx_write(ctx, msg);
    check_memory(ctx);
    meddle(ctx, "write");
    return trial_saw(trial_of(ctx), err);
}

static int close_any(weir_ctx *ctx)
{
    expect(ctx, "close", ADDED, INPUT_ENDED);
    meddle(ctx, "close");
    return weir_ctx_close(ctx);
}

#define MEDDLER(...)                                                                                         \
    WEIR_HANDLER(.state_size = sizeof(struct meddler), .active = active, .read_complete = notice,            \
                 .writability = notice, .resume = notice, .timer = timer, .inactive = inactive,              \
                 .removed = removed, .input_end = input_end, .event = event, .error = error,                 \
                 .write = write_any, .close = close_any, __VA_ARGS__)

static const weir_handler plain = MEDDLER(.name = "meddler", .added = added, .read = read_any);
static const weir_handler blocker = MEDDLER(.name = "blocker", .added = blocker_added, .read = read_any);
static const weir_handler hoarder =
    MEDDLER(.name = "hoarder", .added = added, .decode = decode, .decode_last = decode_last);

weir_stage meddler(struct trial *trial)
{
    return weir_stage_of(&plain, trial);
}

weir_stage stream_meddler(struct trial *trial)
{
    return weir_stage_of(trial->hoards ? &hoarder : &plain, trial);
}
