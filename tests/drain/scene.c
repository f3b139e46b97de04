#include "drain/scene.h"

enum { MOST_PEERS = 1024, SYNC_TURNS = 8 };

struct scene scene;
const weir_handler scene_echo = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);

static int peers[MOST_PEERS], peer_count, descriptors;

int scene_set_up(void **state)
{
    scene = (struct scene){0};
    descriptors = count_descriptors();
    return weir_group_new(&WEIR_GROUP(.loops = 2), &scene.workers, NULL);
}

int scene_tear_down(void **state)
{
    scene_resume();
    while (peer_count)
        scene_hang_up(peers[0]);
    weir_server_free(scene.server);
    weir_group_free(scene.acceptors);
    weir_group_free(scene.workers);
    expect_descriptors(descriptors);
    return 0;
}

void scene_serve(weir_server_options options)
{
    options.address = "127.0.0.1:0";
    options.workers = scene.workers;
    options.acceptors = scene.acceptors;
    MUST(weir_server_start(&options, &scene.server, NULL));
    scene.port = weir_address_port(weir_server_address(scene.server));
}

int scene_own(int fd)
{
    assert_true(peer_count < MOST_PEERS);
    return peers[peer_count++] = fd;
}

int scene_connect(void)
{
    return scene_own(peer_connect(scene.port));
}

void scene_hang_up(int fd)
{
    for (int i = 0; i < peer_count; i++)
        if (peers[i] == fd)
            peers[i] = peers[--peer_count];
    close(fd);
}

weir_loop *scene_worker(size_t index)
{
    return weir_group_loop(scene.workers, index);
}

static void stall(void *unused, int status)
{
    counter_add(&scene.stalled, 1);
    counter_try_wait(&scene.released, 1, TEST_PATIENCE_MS);
}

void scene_stall(void)
{
    for (size_t i = 0; i < 2; i++)
        MUST(weir_loop_post(scene_worker(i), stall, NULL));
    if (scene.acceptors)
        MUST(weir_loop_post(weir_group_loop(scene.acceptors, 0), stall, NULL));
    counter_wait(&scene.stalled, scene.acceptors ? 3 : 2);
}

void scene_resume(void)
{
    counter_add(&scene.released, 1);
}

static void note_turn(void *unused, int status)
{
    counter_add(&scene.synced, status == 0);
}

void scene_sync(void)
{
    for (size_t i = 0; i < 2 * (size_t)SYNC_TURNS; i++) {
        long before = counter_get(&scene.synced);
        MUST(weir_loop_post(scene_worker(i % 2), note_turn, NULL));
        counter_wait(&scene.synced, before + 1);
    }
}
