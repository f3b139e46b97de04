/* race_test.c: races between loops that programs really have. With no fault, each must fail so many
 * seeds that the default 100 would seldom miss it, and its mend must pass. transports: none */
#include "sim/scene.h"
#include "support/test.h"

enum { SEEDS = 1000, LEAST_FAILURES = 30, RECONNECT_MS = 5 };

struct race {
    const char *name;
    weir_handler server, client;
    size_t connections;
};

struct plan {
    const struct race *race;
    bool is_mended;
};

struct game {
    weir_sim *sim;
    struct plan plan;
    weir_server *server;
    weir_executor *executor;
    weir_loop *room_loop;
    weir_group *clients;
    weir_channel *first, *second; /* the client's */
    unsigned connects;
    /* The room's loop owns these. */
    bool is_registered, was_turned_away;
    uint64_t seat;
};

static struct game *game;

static void connect_to_game(void)
{
    weir_connect(
        &WEIR_CLIENT(.address = "10.0.0.1:80", .group = game->clients, .handler = &game->plan.race->client),
        NULL, NULL);
}

/* A login is confirmed while the room has yet to hear of it. */

static void register_player(void *login, int status)
{
    game->is_registered = true;
    if (game->plan.is_mended)
        weir_channel_write_text(login, "k");
    weir_channel_release(login);
}

static void enter_room(void *unused, int status)
{
    game->was_turned_away = !game->is_registered;
}

static int log_in_or_enter(weir_ctx *ctx, weir_msg msg)
{
    bool is_home = weir_loop_is_current(game->room_loop);
    if (weir_msg_bytes(msg)->data[0] == 'e')
        return is_home && !game->plan.is_mended ? (enter_room(NULL, 0), 0)
                                                : weir_loop_post(game->room_loop, enter_room, NULL);
    int err = weir_loop_post(game->room_loop, register_player, weir_channel_retain(weir_ctx_channel(ctx)));
    return err || game->plan.is_mended ? err : weir_ctx_write_text(ctx, "k");
}

static int log_in_once_both_are_up(weir_ctx *ctx)
{
    *(game->connects++ ? &game->second : &game->first) = weir_ctx_channel(ctx);
    return game->second ? weir_channel_write_text(game->first, "l") : 0;
}

static int enter_by_the_other(weir_ctx *ctx, weir_msg msg)
{
    return weir_channel_write_text(game->second, "e");
}

/* A login is confirmed while a job has yet to store it. */

static int store_player(void *unused)
{
    game->is_registered = true;
    return 0;
}

static void confirm(void *login, int status)
{
    if (game->plan.is_mended)
        weir_channel_write_text(login, "k");
    weir_channel_release(login);
}

static int store_or_enter(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_bytes(msg)->data[0] == 'e')
        return weir_loop_post(game->room_loop, enter_room, NULL);
    int err = weir_loop_offload(weir_ctx_loop(ctx), game->executor, store_player, confirm,
                                weir_channel_retain(weir_ctx_channel(ctx)));
    return err || game->plan.is_mended ? err : weir_ctx_write_text(ctx, "k");
}

/* The leaving of an old connection overtakes the joining of the new one, and takes the player's seat. */

static void take_seat(void *channel, int status)
{
    game->seat = weir_channel_id(channel);
    game->was_turned_away = false;
    weir_channel_write_text(channel, "k");
    weir_channel_release(channel);
}

static void leave_seat(void *channel, int status)
{
    if (!game->plan.is_mended || game->seat == weir_channel_id(channel))
        game->was_turned_away = true;
    weir_channel_release(channel);
}

static int join(weir_ctx *ctx, weir_msg msg)
{
    return weir_loop_post(game->room_loop, take_seat, weir_channel_retain(weir_ctx_channel(ctx)));
}

static void leave(weir_ctx *ctx)
{
    if (weir_loop_post(game->room_loop, leave_seat, weir_channel_retain(weir_ctx_channel(ctx))))
        weir_channel_release(weir_ctx_channel(ctx));
}

static int ask_to_join(weir_ctx *ctx)
{
    return weir_ctx_write_text(ctx, "j");
}

static int drop_the_first(weir_ctx *ctx, weir_msg msg)
{
    if (game->connects++)
        return 0;
    weir_ctx_start_timer(ctx, RECONNECT_MS);
    weir_ctx_pause(ctx);
    return weir_ctx_shutdown(ctx);
}

static int reconnect(weir_ctx *ctx)
{
    connect_to_game();
    return weir_ctx_close(ctx);
}

static struct race races[] = {
    {"a task against the network", WEIR_HANDLER(.read = log_in_or_enter),
     WEIR_HANDLER(.active = log_in_once_both_are_up, .read = enter_by_the_other), 2},
    {"a job against the network", WEIR_HANDLER(.read = store_or_enter),
     WEIR_HANDLER(.active = log_in_once_both_are_up, .read = enter_by_the_other), 2},
    {"a leave against a join", WEIR_HANDLER(.read = join, .inactive = leave),
     WEIR_HANDLER(.active = ask_to_join, .read = drop_the_first, .timer = reconnect), 1},
};

static int boot(weir_group *group, void *unused, weir_error *error)
{
    /* The connections go to the two loops that do not accept. */
    weir_group_next(group);
    game->room_loop = weir_group_loop(group, 2);
    return weir_server_start(
        &WEIR_SERVER(.address = ":80", .workers = group, .handler = &game->plan.race->server), &game->server,
        error);
}

static void play(weir_sim *sim, void *plan)
{
    game = weir_sim_state(sim);
    *game = (struct game){.sim = sim, .plan = *(struct plan *)plan};
    CHECK(weir_executor_new(NULL, &game->executor, NULL) == 0);
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server", .loops = 3, .boot = boot));
    game->clients = weir_sim_group(weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client")));
    for (size_t i = 0; i < game->plan.race->connections; i++)
        connect_to_game();
    weir_sim_run(sim, MINUTE_MS);
    CHECK(game->connects == 2);
    weir_sim_check(sim, !game->was_turned_away, "the player is not in the room");
    weir_server_free(game->server);
    weir_sim_stop(sim);
    weir_executor_free(game->executor);
}

static void ignore_line(void *arg, const char *line)
{
}

static int explore(struct plan plan, uint64_t first_seed, size_t seeds, weir_error *error)
{
    return weir_sim_explore(&WEIR_SIM(.first_seed = first_seed, .seeds = seeds,
                                      .state_size = sizeof(struct game), .arg = &plan, .trace = ignore_line),
                            play, error);
}

static void shows_in_time(void **state)
{
    weir_error error;
    size_t failures = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        if (explore((struct plan){*state}, seed, 1, &error) == 0)
            continue;
        assert_non_null(strstr(error.message, "the player is not in the room"));
        failures++;
    }
    print_message("%zu of %d seeds fail\n", failures, SEEDS);
    assert_true(failures >= LEAST_FAILURES);
    if (explore((struct plan){*state, .is_mended = true}, 0, SEEDS / 4, &error))
        fail_msg("%s", error.message);
}

int main(void)
{
    struct CMUnitTest tests[sizeof races / sizeof *races];
    for (size_t i = 0; i < sizeof races / sizeof *races; i++)
        tests[i] = (struct CMUnitTest){races[i].name, shows_in_time, .initial_state = &races[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
