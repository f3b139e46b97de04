/* pairs.c: LOOPS loops, each with both ends of its connections, which bounce a message for MILLISECONDS. */
#include "measure.h"

#include <weir/weir.h>

enum { CONNECTIONS = 64, MESSAGE_BYTES = 64, WARM_UP_MS = 100 };

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static int send_first(weir_ctx *ctx)
{
    static const char message[MESSAGE_BYTES];
    return weir_ctx_write_data(ctx, message, sizeof message);
}

static size_t choose_own_loop(void *arg, weir_group *group)
{
    (void)arg;
    size_t index = 0;
    while (weir_group_loop(group, index) != weir_loop_current())
        index++;
    return index;
}

static void start_pairs(void *group, int status)
{
    static const weir_handler server_end = WEIR_HANDLER(.name = "server", .read = echo);
    static const weir_handler client_end = WEIR_HANDLER(.name = "client", .active = send_first, .read = echo);
    (void)status;
    weir_server *server;
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &server_end, .workers = group,
                                        .acceptors = group),
                           &server, NULL) == 0);
    weir_address_string address = weir_address_text(weir_server_address(server));
    for (int i = 0; i < CONNECTIONS; i++)
        MUST(weir_connect(&WEIR_CLIENT(.address = address.text, .handler = &client_end), NULL, NULL) == 0);
}

static double round_trips(weir_group *group)
{
    double sum = 0;
    for (size_t i = 0; i < weir_group_size(group); i++) {
        weir_loop_stats stats = WEIR_LOOP_STATS;
        weir_loop_get_stats(weir_group_loop(group, i), &stats);
        MUST(stats.connections == 2 * (uint64_t)CONNECTIONS);
        sum += (double)stats.received_bytes / (2 * MESSAGE_BYTES);
    }
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "usage: %s LOOPS MILLISECONDS", argv[0]);
    weir_group *group;
    MUST(weir_group_new(
             &WEIR_GROUP(.loops = count_argument(argv[1]), .pin_threads = true, .chooser = choose_own_loop),
             &group, NULL) == 0);
    for (size_t i = 0; i < weir_group_size(group); i++)
        MUST(weir_loop_post(weir_group_loop(group, i), start_pairs, group) == 0);
    usleep(WARM_UP_MS * 1000);
    double trips = round_trips(group), wall = wall_ns(), cpu = cpu_ns();
    usleep((useconds_t)count_argument(argv[2]) * 1000);
    trips = round_trips(group) - trips;
    printf("{\"cpu_ns\": %.1f, \"rate\": %.0f}\n", (cpu_ns() - cpu) / trips,
           trips * 1e9 / (wall_ns() - wall));
    return 0;
}
