/* carrier.c: opens a channel on descriptors, watches them, and closes it once both directions have ended. */
#include "channel/carrier.h"
#include "channel/descriptor/descriptor.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>
#include <weir/channel/carrier.h>

/* Watching */

static void input_is_ready(void *self, int fd, unsigned ready)
{
    (void)fd;
    if (ready)
        descriptors_receive(self);
    share_end_visit();
}

static void output_is_ready(void *self, int fd, unsigned ready)
{
    (void)fd;
    if (ready)
        descriptors_send(self);
    share_end_visit();
}

static void input_has_its_turn(void *arg, int status)
{
    struct descriptors *self = arg;
    weir_timer_start(self->in.next_turn, 0, 0);
    input_is_ready(self, self->in.fd, !status);
}

static void output_has_its_turn(void *arg, int status)
{
    struct descriptors *self = arg;
    weir_timer_start(self->out.next_turn, 0, 0);
    output_is_ready(self, self->out.fd, !status);
}

void descriptors_watch(struct descriptors *self, struct side *side, bool wanted)
{
    if (side->fd < 0 || side->is_watched == wanted)
        return;
    side->is_watched = wanted;
    if (side->watcher) {
        int err = weir_watcher_set(side->watcher, !wanted             ? 0
                                                  : side == &self->in ? WEIR_READABLE
                                                                      : WEIR_WRITABLE);
        if (err)
            channel_fail(self->ctx->channel, err);
    } else if (wanted) {
        weir_timer_start(side->next_turn, 0, 0);
    } else {
        weir_timer_stop(side->next_turn);
    }
}

static int open_side(struct descriptors *self, struct side *side, weir_watcher_callback *is_ready,
                     weir_callback *has_its_turn)
{
    if (side->fd < 0)
        return 0;
    struct stat file;
    side->is_socket = fstat(side->fd, &file) == 0 && S_ISSOCK(file.st_mode);
    side->is_terminal = isatty(side->fd);
    weir_loop *loop = weir_ctx_loop(self->ctx);
    int err = weir_watcher_new(loop, side->fd, is_ready, self, &side->watcher);
    if (!err)
        err = weir_watcher_set(side->watcher, WEIR_READABLE);
    if (err != -EPERM)
        return err ? err : weir_watcher_set(side->watcher, 0);
    weir_watcher_free(side->watcher);
    side->watcher = NULL;
    return weir_timer_new(loop, has_its_turn, self, &side->next_turn);
}

void descriptors_close_side(struct side *side)
{
    weir_watcher_free(side->watcher);
    weir_timer_free(side->next_turn);
    if (side->fd >= 0)
        close(side->fd);
    *side = (struct side){.fd = -1};
}

/* Hooks */

int descriptors_close_if_ended(weir_ctx *ctx)
{
    const struct descriptors *self = weir_ctx_state(ctx);
    return self->sending == SENDING_ENDED ? carrier_close_if_read(ctx) : 0;
}

static int resume(weir_ctx *ctx)
{
    struct descriptors *self = weir_ctx_state(ctx);
    if (ctx->channel->flags & INPUT_ENDED)
        weir_carrier_defer(ctx, descriptors_close_if_ended);
    else
        descriptors_watch(self, &self->in, true);
    return 0;
}

static int on_timer(weir_ctx *ctx)
{
    descriptors_send(weir_ctx_state(ctx));
    return descriptors_close_if_ended(ctx);
}

static int on_close(weir_ctx *ctx)
{
    struct descriptors *self = weir_ctx_state(ctx);
    descriptors_shutdown(ctx);
    descriptors_watch(self, &self->in, !(ctx->channel->flags & INPUT_ENDED));
    return descriptors_close_if_ended(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct descriptors *self = weir_ctx_state(ctx);
    int unsent = 0;
    /* This is an abort, and closing a serial port would wait for what its driver holds. */
    if (self->out.is_terminal && ioctl(self->out.fd, TIOCOUTQ, &unsent) == 0 && unsent)
        tcflush(self->out.fd, TCOFLUSH);
    descriptors_drop_output(self);
    descriptors_close_side(&self->in);
    descriptors_close_side(&self->out);
    counter_add(&loop_core(weir_ctx_loop(ctx))->counters.connections, (uint64_t)-1);
}

static const weir_handler carrier =
    WEIR_HANDLER(.name = "descriptors", .state_size = sizeof(struct descriptors), .resume = resume,
                 .timer = on_timer, .removed = removed, .write = descriptors_write,
                 .flush = descriptors_flush, .shutdown = descriptors_shutdown, .close = on_close);

/* Opening */

int descriptors_open(weir_loop *loop, int input_fd, int output_fd, struct channel_settings *settings,
                     weir_channel **channel)
{
    struct side in = {.fd = input_fd}, out = {.fd = output_fd};
    weir_ctx *ctx;
    int err = carrier_open(loop, settings, weir_stage_of(&carrier, NULL), &ctx);
    if (err) {
        descriptors_close_side(&in);
        descriptors_close_side(&out);
        return err;
    }
    struct descriptors *self = weir_ctx_state(ctx);
    *self = (struct descriptors){
        .ctx = ctx, .in = in, .out = out, .sending = output_fd < 0 ? SENDING_ENDED : SENDING_OPEN};
    list_init(&self->enclosures);
    if (input_fd < 0)
        ctx->channel->flags |= INPUT_ENDED;
    counter_add(&loop_core(loop)->counters.connections, 1);
    counter_add(&loop_core(loop)->counters.connections_opened, 1);
    err = open_side(self, &self->in, input_is_ready, input_has_its_turn);
    if (!err)
        err = open_side(self, &self->out, output_is_ready, output_has_its_turn);
    if (err) {
        channel_abort(ctx->channel, err);
        return err;
    }
    descriptors_watch(self, &self->in, true);
    *channel = ctx->channel;
    return 0;
}

int descriptors_open_unix(weir_loop *loop, int fd, struct channel_settings *settings, weir_channel **channel)
{
    int copy = descriptor_duplicate(fd);
    if (copy < 0) {
        close(fd);
        return copy;
    }
    int err = descriptors_open(loop, fd, copy, settings, channel);
    if (!err) {
        ((struct descriptors *)weir_ctx_state((*channel)->first))->passes_descriptors = true;
        (*channel)->socket.fd = fd; /* for its addresses, options and credentials */
    }
    return err;
}
