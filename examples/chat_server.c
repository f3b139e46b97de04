/* chat_server.c: sends each line to every other client. Try `telnet 127.0.0.1 8888` in two terminals. */
#include "common/example.h"

enum { MAX_LINE_BYTES = 8 * 1024, MAX_BACKLOG_BYTES = 1024 * 1024, MAX_IDLE_SECONDS = 30 * 24 * 3600 };

struct room {
    weir_channelset *members;
    size_t idle_seconds;
};

static bool is_backlogged(const struct room *room)
{
    return weir_channelset_backlog_bytes(room->members) > MAX_BACKLOG_BYTES;
}

/* The brake is in a speaker's pipeline only while other loops are behind with the room's lines. */
static int apply_brake(weir_ctx *ctx)
{
    weir_ctx_pause(ctx);
    weir_ctx_start_timer(ctx, 1);
    return 0;
}

static int check_brake(weir_ctx *ctx)
{
    return is_backlogged(weir_ctx_arg(ctx)) ? apply_brake(ctx) : weir_pipeline_remove(ctx);
}

static const weir_handler brake = WEIR_HANDLER(.name = "brake", .added = apply_brake, .timer = check_brake);

static int join(weir_ctx *ctx)
{
    const struct room *room = weir_ctx_arg(ctx);
    int err = weir_channelset_add(room->members, weir_ctx_channel(ctx));
    return err ? err : weir_ctx_write_text(ctx, "welcome\r\n");
}

static int speak(weir_ctx *ctx, weir_msg msg)
{
    const struct room *room = weir_ctx_arg(ctx);
    const weir_bytes *text = weir_msg_bytes(msg);
    weir_buf line = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_buf_append(&line, text->data, text->len);
    if (!err)
        err = weir_buf_append_text(&line, "\r\n");
    if (!err)
        err = weir_channelset_broadcast(room->members, weir_msg_of_bytes(&line.bytes), weir_ctx_channel(ctx));
    weir_buf_release(&line);
    if (!err && is_backlogged(room))
        err = weir_pipeline_add_after(ctx, weir_stage_of(&brake, room));
    return err;
}

static int drop_if_idle(weir_ctx *ctx, weir_msg event)
{
    if (event.type != &weir_idle_event)
        return weir_ctx_fire_event(ctx, event);
    /* Closing would wait for output that the client is not taking. */
    if (weir_channel_pending_bytes(weir_ctx_channel(ctx)))
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETIMEDOUT);
    return weir_ctx_close(ctx);
}

static int forgive_long_line(weir_ctx *ctx, const weir_error *error)
{
    if (error->code == WEIR_ETOOLONG)
        return weir_ctx_write_text(ctx, "error: line too long\r\n");
    return weir_ctx_fire_error(ctx, error);
}

static const weir_handler chat = WEIR_HANDLER(.name = "chat", .active = join, .read = speak,
                                              .event = drop_if_idle, .error = forgive_long_line);

static int setup(weir_channel *channel, void *arg)
{
    const struct room *room = arg;
    int err = 0;
    if (room->idle_seconds)
        err = weir_pipeline_add(channel, weir_idle(&WEIR_IDLE(.all_ms = room->idle_seconds * 1000)));
    if (!err)
        err = weir_pipeline_add(channel, weir_line_decoder(&WEIR_LINE(.max_bytes = MAX_LINE_BYTES)),
                                weir_stage_of(&chat, room));
    return err;
}

int main(int argc, char **argv)
{
    struct room room = {0};
    const struct flag flags[] = {{"idle-seconds", "N",
                                  "Drop a client that neither sends nor receives for this long",
                                  .number = &room.idle_seconds, .most = MAX_IDLE_SECONDS},
                                 {0}};
    struct example example;
    example_parse(&example, argc, argv, "Sends each line to every other client.", flags);

    /* By default a set drops a member that is 4 MiB behind. */
    weir_error error;
    if (weir_channelset_new(NULL, &room.members, &error))
        example_fail(&error);
    /* A client's output comes from the others, so falling behind with it is no reason to stop hearing it. */
    int status = example_serve(&example,
                               &WEIR_SERVER(.setup = setup, .arg = &room,
                                            .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)));
    weir_channelset_free(room.members);
    return status;
}
