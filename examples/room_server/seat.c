/* seat.c: one connection's place in a room. It runs on the room's loop. */
#include "rooms.h"

enum { MAX_STEP = 1000 };

struct seat {
    struct player *player; /* NULL before the join, and once a newer connection has taken over */
};

static int join(weir_ctx *ctx, const char *room, const char *key)
{
    struct player *player;
    int err = room_admit(weir_ctx_loop(ctx), room, key, &player);
    if (err)
        return err == WEIR_EAGAIN ? command_refuse(ctx, "no space") : err;
    /* The server may not have noticed yet that the old connection is dead. */
    if (player->seat) {
        ((struct seat *)weir_ctx_state(player->seat))->player = NULL;
        command_refuse(player->seat, "resumed elsewhere");
    }
    player->seat = ctx;
    ((struct seat *)weir_ctx_state(ctx))->player = player;
    return weir_ctx_printf(ctx, "welcome %lld %lld\n", player->id, player->moves);
}

static int move(weir_ctx *ctx, struct player *player, const struct command_line *command)
{
    long long number, dx, dy;
    if (!command_number(command->words[1], 1, player->moves + 1, &number))
        return command_refuse(ctx, "a move is out of turn");
    if (!command_number(command->words[2], -MAX_STEP, MAX_STEP, &dx) ||
        !command_number(command->words[3], -MAX_STEP, MAX_STEP, &dy))
        return command_refuse(ctx, "a step is a number from -1000 to 1000");
    if (number > player->moves) {
        player->moves = number;
        player->x += dx;
        player->y += dy;
    }
    return 0;
}

static int obey(weir_ctx *ctx, weir_msg line)
{
    struct player *player = ((struct seat *)weir_ctx_state(ctx))->player;
    struct command_line command;
    bool is_text = command_split(weir_msg_bytes(line), &command);
    if (is_text && !player && command_is(&command, "join", 2))
        return join(ctx, command.words[1], command.words[2]);
    if (is_text && player && command_is(&command, "move", 3))
        return move(ctx, player, &command);
    return is_text && command.count == 0 ? 0 : command_refuse(ctx, "expected move N DX DY");
}

static void leave(weir_ctx *ctx)
{
    struct player *player = ((struct seat *)weir_ctx_state(ctx))->player;
    if (player) {
        player->seat = NULL;
        player->left_at_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    }
}

const weir_handler seat_handler =
    WEIR_HANDLER(.name = "seat", .state_size = sizeof(struct seat), .read = obey, .removed = leave);
