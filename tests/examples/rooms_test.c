/* rooms_test.c: room_server in the simulator. Whatever the network does, each move counts exactly once, a
 * player who comes back is the same player, and rooms do not mix.
 * transports: none
 * sources: examples/room_server/command.c examples/room_server/lobby.c examples/room_server/room.c
 * sources: examples/room_server/seat.c */
#include "room_server/rooms.h"
#include "support/test.h"

#include <stdio.h>

enum { CLIENTS = 4, ROOMS = 2, MOVES = 40, MOVE_EVERY_MS = 200, SILENCE_MS = 1500 };

struct client {
    weir_sim *sim;
    int number;
    weir_attempt *attempt;
    long long id, sent, confirmed, last_tick, snapshots, welcomes;
    size_t players_seen;
};

struct world {
    struct lobby lobby;
    weir_server *server;
    struct client clients[CLIENTS];
};

static long long resumptions; /* over all seeds */

static int boot_server(weir_group *group, void *arg, weir_error *error)
{
    struct world *world = arg;
    world->lobby.loops = group;
    return weir_server_start(&WEIR_SERVER(.address = ":7000", .workers = group, .setup = lobby_setup,
                                          .arg = &world->lobby,
                                          .channel = &WEIR_CHANNEL(.max_unsent_bytes = 1)),
                             &world->server, error);
}

static void halt_server(void *arg)
{
    weir_server_free(((struct world *)arg)->server);
}

/* In room N every step is (1, N), so a snapshot shows a move that was lost, doubled or made elsewhere. */
static int room_of(const struct client *client)
{
    return client->number % ROOMS;
}

/* It does not wait for the welcome, and repeats every move that no snapshot has shown. */
static int join(weir_ctx *ctx)
{
    struct client *client = weir_ctx_arg(ctx);
    client->sent = client->confirmed;
    client->last_tick = 0;
    weir_ctx_start_timer(ctx, 0);
    return weir_ctx_printf(ctx, "join room%d key%d\r\n", room_of(client), client->number);
}

static int make_move(weir_ctx *ctx)
{
    struct client *client = weir_ctx_arg(ctx);
    if (client->sent == MOVES || !weir_channel_is_open(weir_ctx_channel(ctx)))
        return 0;
    weir_ctx_start_timer(ctx, MOVE_EVERY_MS);
    return weir_ctx_printf(ctx, "move %lld 1 %d\r\n", ++client->sent, room_of(client));
}

static long long next_number(char **at)
{
    return strtoll(*at + 1, at, 10);
}

static void check_snapshot(struct client *client, char *at)
{
    long long tick = next_number(&at);
    weir_sim_check(client->sim, tick > client->last_tick, "tick %lld follows %lld", tick, client->last_tick);
    client->last_tick = tick;
    client->snapshots++;
    for (client->players_seen = 0; *at; client->players_seen++) {
        long long id = next_number(&at), moves = next_number(&at), x = next_number(&at), y = next_number(&at);
        weir_sim_check(client->sim, x == moves && y == moves * room_of(client),
                       "%lld moves led to %lld, %lld", moves, x, y);
        if (id == client->id && weir_sim_check(client->sim, moves >= client->confirmed, "a move was undone"))
            client->confirmed = moves;
    }
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = weir_ctx_arg(ctx);
    char line[256];
    snprintf(line, sizeof line, "%.*s", (int)weir_msg_bytes(msg)->len,
             (const char *)weir_msg_bytes(msg)->data);
    if (strncmp(line, "tick ", 5) == 0) {
        check_snapshot(client, line + 4);
    } else if (strncmp(line, "welcome ", 8) == 0) {
        long long id = strtoll(line + 8, NULL, 10);
        weir_sim_check(client->sim, !client->id || id == client->id, "player %lld came back as %lld",
                       client->id, id);
        client->id = id;
        resumptions += client->welcomes++ > 0;
    } else {
        /* The join of a connection that the client gave up on can arrive after that of the next. */
        weir_sim_check(client->sim,
                       !strcmp(line, "error: resumed elsewhere") || !strcmp(line, "error: no join in time"),
                       "the server said: %s", line);
    }
    return 0;
}

static int set_up_client(weir_channel *channel, void *client)
{
    static const weir_handler player =
        WEIR_HANDLER(.name = "player", .active = join, .timer = make_move, .read = hear);
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = SILENCE_MS)),
                             weir_line_decoder(NULL), weir_stage_of(&player, client));
}

static int boot_client(weir_group *group, void *arg, weir_error *error)
{
    return weir_reconnect(&WEIR_CLIENT(.address = "server:7000", .group = group, .setup = set_up_client,
                                       .arg = arg, .timeout_ms = 2000),
                          &WEIR_BACKOFF(.max_delay_ms = 500), &((struct client *)arg)->attempt, error);
}

static void halt_client(void *arg)
{
    weir_attempt_release(((struct client *)arg)->attempt);
}

static weir_sim_host *add_client(weir_sim *sim, struct client *client, int number)
{
    char name[24];
    snprintf(name, sizeof name, "client%d", number);
    *client = (struct client){.sim = sim, .number = number};
    return weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = name, .boot = boot_client, .halt = halt_client, .arg = client));
}

static weir_sim_host *add_server(weir_sim *sim)
{
    return weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server", .loops = 3, .boot = boot_server,
                                                 .halt = halt_server, .arg = weir_sim_state(sim),
                                                 .never_crashes = true));
}

static void play_on_a_bad_network(weir_sim *sim, void *arg)
{
    (void)arg;
    struct world *world = weir_sim_state(sim);
    weir_sim_host *server = add_server(sim);
    for (int i = 0; i < CLIENTS; i++)
        add_client(sim, &world->clients[i], i);
    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    weir_sim_run(sim, 8000);
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, MOVES * MOVE_EVERY_MS + 6000);
    for (const struct client *client = world->clients; client < world->clients + CLIENTS; client++)
        weir_sim_check(sim, client->confirmed == MOVES && client->players_seen == CLIENTS / ROOMS,
                       "client %d made %lld moves, and sees %zu players", client->number, client->confirmed,
                       client->players_seen);
    weir_group_drain(weir_sim_group(server), 60000);
    weir_sim_run(sim, 5000);
    weir_sim_check(sim, !weir_sim_group(server), "a drain ends long before its deadline");
}

static void moves_count_once_and_players_resume(void **unused)
{
    (void)unused;
    assert_int_equal(
        weir_sim_explore(&WEIR_SIM(.seeds = 20, .state_size = sizeof(struct world), .max_outage_ms = 3000),
                         play_on_a_bad_network, NULL),
        0);
    assert_true(resumptions > 0);
}

static void watch_a_neighbour_leave(weir_sim *sim, void *arg)
{
    (void)arg;
    struct client *clients = ((struct world *)weir_sim_state(sim))->clients;
    add_server(sim);
    add_client(sim, &clients[0], 0);
    weir_sim_host *neighbour = add_client(sim, &clients[1], ROOMS);
    weir_sim_run(sim, 2000);
    weir_group_drain(weir_sim_group(neighbour), 0);
    long long ticks_before = clients[0].last_tick;
    weir_sim_run(sim, 29000);
    long long ticks = clients[0].last_tick - ticks_before;
    weir_sim_check(sim, llabs(ticks - 29 * 30) <= 4, "29 s had %lld ticks", ticks);
    weir_sim_check(sim, clients[0].players_seen == 2, "the neighbour's place is kept");
    weir_sim_run(sim, 3000);
    weir_sim_check(sim, clients[0].players_seen == 1, "and is given up after 30 s");
}

static void a_room_ticks_at_30_hz_and_forgets_who_stays_away(void **unused)
{
    (void)unused;
    assert_int_equal(
        weir_sim_explore(&WEIR_SIM(.seeds = 3, .state_size = sizeof(struct world), .max_delay_ms = 10),
                         watch_a_neighbour_leave, NULL),
        0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_count_once_and_players_resume),
        cmocka_unit_test(a_room_ticks_at_30_hz_and_forgets_who_stays_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
