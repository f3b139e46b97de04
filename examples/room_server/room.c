/* room.c: the rooms of one loop, their players, and their ticks. */
#include "rooms.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICK_NS = 1000000000 / 30, MAX_PLAYERS = 64, MAX_ROOMS = 1024, RESUME_WITHIN_MS = 30000 };

struct room {
    struct room **place; /* among its loop's rooms */
    char name[MAX_WORD_BYTES + 1];
    weir_timer *timer;
    long long ticks, last_id;
    struct player players[MAX_PLAYERS]; /* a free one has the id 0 */
};

struct rooms {
    struct room *all[MAX_ROOMS];
};

static void free_room(struct room *room)
{
    *room->place = NULL;
    weir_timer_free(room->timer);
    free(room);
}

static void free_rooms(void *value)
{
    struct rooms *rooms = value;
    for (size_t i = 0; i < MAX_ROOMS; i++)
        if (rooms->all[i])
            free_room(rooms->all[i]);
    free(rooms);
}

static struct rooms *rooms_of(weir_loop *loop)
{
    static const weir_loop_slot slot = WEIR_LOOP_SLOT(.release = free_rooms);
    struct rooms *rooms = weir_loop_slot_get(loop, &slot);
    if (!rooms && (rooms = calloc(1, sizeof *rooms)) && weir_loop_slot_set(loop, &slot, rooms)) {
        free(rooms);
        return NULL;
    }
    return rooms;
}

/* Returns whether anybody is left. */
static bool forget_absent(struct room *room, uint64_t now_ms)
{
    bool has_players = false;
    for (struct player *player = room->players; player < room->players + MAX_PLAYERS; player++) {
        if (!player->seat && now_ms - player->left_at_ms >= RESUME_WITHIN_MS)
            player->id = 0;
        has_players |= player->id != 0;
    }
    return has_players;
}

static int describe(const struct room *room, weir_buf *snapshot)
{
    int err = weir_buf_printf(snapshot, "tick %lld", room->ticks);
    for (const struct player *player = room->players; player < room->players + MAX_PLAYERS; player++)
        if (!err && player->id)
            err = weir_buf_printf(snapshot, " %lld:%lld:%lld:%lld", player->id, player->moves, player->x,
                                  player->y);
    return err ? err : weir_buf_append_text(snapshot, "\n");
}

/* A snapshot that cannot be made or sent is no loss, since the next says all that it would have. */
static void tick(void *arg, int status)
{
    struct room *room = arg;
    weir_loop *loop = weir_loop_current();
    if (status)
        return;
    if (!forget_absent(room, weir_loop_now_ms(loop))) {
        free_room(room);
        return;
    }
    room->ticks++;
    weir_buf snapshot = weir_buf_in(weir_loop_pool(loop));
    if (describe(room, &snapshot) == 0)
        for (struct player *player = room->players; player < room->players + MAX_PLAYERS; player++)
            if (player->seat && weir_channel_is_writable(weir_ctx_channel(player->seat)))
                weir_ctx_write(player->seat, weir_msg_of_bytes(&snapshot.bytes));
    weir_buf_release(&snapshot);
}

static int find_or_open(weir_loop *loop, const char *name, struct room **found)
{
    struct rooms *rooms = rooms_of(loop);
    if (!rooms)
        return WEIR_ENOMEM;
    struct room **vacant = NULL;
    for (struct room **place = rooms->all; place < rooms->all + MAX_ROOMS; place++) {
        if (!*place) {
            vacant = place;
        } else if (strcmp((*place)->name, name) == 0) {
            *found = *place;
            return 0;
        }
    }
    if (!vacant)
        return WEIR_EAGAIN;
    struct room *room = calloc(1, sizeof *room);
    if (!room || weir_timer_new(loop, tick, room, &room->timer)) {
        free(room);
        return WEIR_ENOMEM;
    }
    snprintf(room->name, sizeof room->name, "%s", name);
    weir_timer_start_ns(room->timer, TICK_NS, TICK_NS);
    room->place = vacant;
    *found = *vacant = room;
    return 0;
}

int room_admit(weir_loop *loop, const char *name, const char *key, struct player **admitted)
{
    struct room *room;
    int err = find_or_open(loop, name, &room);
    if (err)
        return err;
    struct player *vacant = NULL;
    for (struct player *player = room->players; player < room->players + MAX_PLAYERS; player++) {
        if (player->id && strcmp(player->key, key) == 0) {
            *admitted = player;
            return 0;
        }
        if (!player->id && !vacant)
            vacant = player;
    }
    if (!vacant)
        return WEIR_EAGAIN;
    *vacant = (struct player){.id = ++room->last_id};
    snprintf(vacant->key, sizeof vacant->key, "%s", key);
    *admitted = vacant;
    return 0;
}
