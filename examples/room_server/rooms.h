/* rooms.h: a game's server. Players move about in rooms, and see each other 30 times a second.
 *
 * A client says:
 *   join ROOM KEY             KEY is the player's secret. With it, a later connection resumes.
 *   move N DX DY              Moves are numbered from 1. One that was made already is ignored.
 *
 * The server says:
 *   welcome ID MOVES          The answer to a join.
 *   tick T ID:MOVES:X:Y ...   A snapshot of the room. A slow client misses some.
 *   error: WHY                The connection then closes.
 *
 * A room lives on one loop, so it needs no lock. A connection stays on whichever loop accepted it, and is
 * relayed over a local channel to a seat on the room's loop. */
#ifndef EXAMPLES_ROOM_SERVER_ROOMS_H
#define EXAMPLES_ROOM_SERVER_ROOMS_H

#include <weir/weir.h>

enum { MAX_WORD_BYTES = 64, MAX_WORDS = 4 };

struct lobby {
    weir_group *loops;
    bool sends_every_snapshot;
};

/* lobby.c: builds a connection's pipeline. `lobby` must outlive it. */
int lobby_setup(weir_channel *connection, void *lobby);

/* seat.c: the room's end of a connection. It reads lines without their endings. */
extern const weir_handler seat_handler;

/* command.c */

struct command_line {
    size_t count;
    char words[MAX_WORDS][MAX_WORD_BYTES + 1];
};

/* Returns false if there are too many words, or one is too long or is not text. */
bool command_split(const weir_bytes *line, struct command_line *command);
bool command_is(const struct command_line *command, const char *name, size_t arguments);
bool command_number(const char *word, long long least, long long most, long long *number);
/* Says why, and closes. */
int command_refuse(weir_ctx *ctx, const char *why);

/* room.c. All is for the room's loop. */

struct player {
    char key[MAX_WORD_BYTES + 1];
    long long id, moves, x, y;
    weir_ctx *seat; /* NULL while the player is away */
    uint64_t left_at_ms;
};

/* Finds the player, or makes it, and the room too. One that has a seat lasts. Returns 0, WEIR_EAGAIN if there
 * is no space, or WEIR_ENOMEM. */
int room_admit(weir_loop *loop, const char *name, const char *key, struct player **player);

#endif
