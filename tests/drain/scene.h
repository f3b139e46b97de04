/* scene.h: a server on loops with threads of their own, and the means to hold a loop still. */
#ifndef TESTS_DRAIN_SCENE_H
#define TESTS_DRAIN_SCENE_H

#include "support/counter.h"
#include "support/peer.h"

#include <unistd.h>
#include <weir/weir.h>

extern struct scene {
    weir_group *workers, *acceptors;
    weir_server *server;
    int port;
    struct counter stalled, released, synced;
} scene;

/* cmocka's fixtures. The first makes two workers, and the second fails the test if a descriptor is left. */
int scene_set_up(void **state);
int scene_tear_down(void **state);
#define scene_test(test) cmocka_unit_test_setup_teardown(test, scene_set_up, scene_tear_down)

/* Fills in the address and the groups. */
void scene_serve(weir_server_options options);
/* A connection that the scene closes at its end, unless scene_hang_up has. */
int scene_connect(void);
int scene_own(int fd);
void scene_hang_up(int fd);
weir_loop *scene_worker(size_t index);

/* Returns once every loop of the scene is inside a task, which lasts until scene_resume. */
void scene_stall(void);
void scene_resume(void);
/* Returns once each worker has made several turns, and so has acted on all that came before. */
void scene_sync(void);

extern const weir_handler scene_echo;

#endif
