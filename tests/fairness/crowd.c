/* crowd.c: see crowd.h. */
#include "crowd.h"

#include <sys/param.h>
#include <unistd.h>

enum { KERNEL_BUFFER_BYTES = 128 * 1024 };

struct crowd crowd;

const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);

static int note_channel(weir_channel *channel, void *arg)
{
    crowd.clients[crowd.count].channel = weir_channel_retain(channel);
    return 0;
}

void crowd_start(const weir_group_options *given_group, const weir_server_options *given_server)
{
    crowd = (struct crowd){0};
    assert_int_equal(weir_pool_new(NULL, &crowd.pool, NULL), 0);
    weir_group_options group = given_group ? *given_group : WEIR_GROUP();
    group.no_thread = true;
    group.pool = crowd.pool;
    assert_int_equal(weir_group_new(&group, &crowd.group, NULL), 0);
    crowd.loop = weir_group_loop(crowd.group, 0);

    weir_server_options server = given_server ? *given_server : WEIR_SERVER();
    const weir_socket_options small_buffers =
        WEIR_SOCKET(.send_buffer_bytes = KERNEL_BUFFER_BYTES, .receive_buffer_bytes = KERNEL_BUFFER_BYTES);
    server.address = "127.0.0.1:0";
    server.setup = note_channel;
    server.workers = crowd.group;
    server.socket = server.socket ? server.socket : &small_buffers;
    assert_int_equal(weir_server_start(&server, &crowd.server, NULL), 0);
}

int crowd_stop(void **state)
{
    weir_server_free(crowd.server);
    weir_group_free(crowd.group);
    for (size_t i = 0; i < crowd.count; i++) {
        close(crowd.clients[i].peer);
        weir_channel_release(crowd.clients[i].channel);
    }
    assert_int_equal(crowd_pool_used_bytes(), 0);
    weir_pool_release(crowd.pool);
    return 0;
}

struct client *crowd_join_with(const weir_stage *stages)
{
    assert_true(crowd.count < CROWD_MAX_CLIENTS);
    struct client *client = &crowd.clients[crowd.count];
    client->peer = peer_connect(weir_address_port(weir_server_address(crowd.server)));
    turn_until(client->channel);
    crowd.count++;
    for (; stages->handler; stages++)
        assert_int_equal(weir_pipeline_add(client->channel, *stages), 0);
    return client;
}

void crowd_turn(uint64_t began_ms, const char *waiting_for)
{
    assert_int_equal(weir_loop_run_once(crowd.loop, 1), 0);
    if (weir_loop_now_ms(crowd.loop) - began_ms > TEST_PATIENCE_MS)
        fail_msg("gave up waiting for %s", waiting_for);
}

weir_loop_stats crowd_stats(void)
{
    weir_loop_stats stats = WEIR_LOOP_STATS;
    weir_loop_get_stats(crowd.loop, &stats);
    return stats;
}

size_t crowd_pool_used_bytes(void)
{
    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(crowd.pool, &stats);
    return stats.used_bytes;
}

void client_send_zeros(const struct client *client, size_t len)
{
    static const char zeros[16 * 1024];
    for (size_t piece; (piece = MIN(len, sizeof zeros)) && weir_channel_is_open(client->channel);
         len -= piece) {
        uint64_t total = crowd_stats().received_bytes + piece;
        peer_send(client->peer, zeros, piece);
        turn_until(crowd_stats().received_bytes >= total || !weir_channel_is_open(client->channel));
    }
}

size_t client_take(const struct client *client)
{
    static char room[256 * 1024];
    size_t total = 0;
    for (ssize_t got; (got = recv(client->peer, room, sizeof room, MSG_DONTWAIT)) > 0;)
        total += (size_t)got;
    return total;
}
