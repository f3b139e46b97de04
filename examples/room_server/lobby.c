/* lobby.c: waits for a connection to name its room, and then relays it to that room's loop. */
#include "rooms.h"

enum { MAX_LINE_BYTES = 512, JOIN_TIMEOUT_MS = 10000 };

static void linked(weir_channel *link, const weir_error *error, void *arg);

static weir_loop *loop_of_room(const struct lobby *lobby, const char *name)
{
    size_t hash = 0;
    while (*name)
        hash = hash * 31 + (unsigned char)*name++;
    return weir_group_loop(lobby->loops, hash % weir_group_size(lobby->loops));
}

static int await_join(weir_ctx *ctx)
{
    weir_ctx_start_timer(ctx, JOIN_TIMEOUT_MS);
    return 0;
}

static int give_up(weir_ctx *ctx)
{
    return command_refuse(ctx, "no join in time");
}

/* The line is kept for the seat, and later ones wait behind the pause. */
static int read_join(weir_ctx *ctx, weir_msg line)
{
    struct command_line command;
    bool is_text = command_split(weir_msg_bytes(line), &command);
    if (is_text && command.count == 0)
        return 0;
    if (!is_text || !command_is(&command, "join", 2))
        return command_refuse(ctx, "expected join ROOM KEY");
    int err = weir_msg_keep(line, weir_ctx_state(ctx));
    if (err)
        return err;
    weir_ctx_pause(ctx);
    weir_channel *connection = weir_channel_retain(weir_ctx_channel(ctx));
    weir_loop *room_loop = loop_of_room(weir_ctx_arg(ctx), command.words[1]);
    err = weir_local_pair(&WEIR_LOCAL(.done = linked, .arg = connection),
                          &WEIR_LOCAL(.loop = room_loop, .handler = &seat_handler), NULL);
    if (err)
        weir_channel_release(connection);
    return err;
}

static void forget_join(weir_ctx *ctx)
{
    weir_msg_release(weir_ctx_state(ctx));
}

static const weir_handler usher =
    WEIR_HANDLER(.name = "usher", .state_size = sizeof(weir_msg), .active = await_join, .timer = give_up,
                 .read = read_join, .removed = forget_join);

static void linked(weir_channel *link, const weir_error *error, void *arg)
{
    weir_channel *connection = arg;
    if (error) {
        weir_channel_abort(connection, error->code);
    } else if (weir_relay(connection, link) == 0) {
        weir_ctx *ctx = weir_pipeline_find_handler(connection, &usher);
        weir_channel_write(link, *(const weir_msg *)weir_ctx_state(ctx));
        weir_pipeline_remove(ctx); /* which ends its pause */
    }
    weir_channel_release(connection);
}

static bool is_snapshot(weir_msg msg, uint64_t *key, void *arg)
{
    (void)arg;
    const weir_bytes *line = weir_msg_bytes(msg);
    *key = 0;
    return line && weir_bytes_starts_with(line, "tick ", 5);
}

int lobby_setup(weir_channel *connection, void *arg)
{
    const struct lobby *lobby = arg;
    int err = lobby->sends_every_snapshot
                  ? 0
                  : weir_pipeline_add(connection, weir_newest(&WEIR_NEWEST(.key = is_snapshot)));
    return err ? err
               : weir_pipeline_add(connection, weir_line_decoder(&WEIR_LINE(.max_bytes = MAX_LINE_BYTES)),
                                   weir_stage_of(&usher, lobby));
}
