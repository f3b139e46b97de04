/* scene.h: an echo server, and a client that the test drives, for tests of the simulator itself. */
#ifndef TESTS_SIM_SCENE_H
#define TESTS_SIM_SCENE_H

#include <weir/weir.h>

#define CHECK(condition) weir_sim_check(sim, condition, "line %d: %s", __LINE__, #condition)

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS, DATAGRAMS = 200 };

/* The state of a run. */
struct scene {
    weir_sim *sim;
    weir_sim_host *server_host, *client_host;
    const char *address;
    weir_server *server;
    weir_group *own_group;
    weir_executor *executor;
    unsigned boots, halts;

    weir_channel *channel;
    bool settled, closed;
    int error;
    char heard[64], peer[64];
    size_t heard_len, reads;
    uint8_t order[2 * DATAGRAMS];
};

extern const weir_handler echo_handler;

int boot_server(weir_group *group, void *arg, weir_error *error);
void halt_server(void *arg);
struct scene *set_scene(weir_sim *sim);

/* These run the simulation until the outcome is known. Dialling returns the connect's error. */
int dial_with(struct scene *scene, weir_client_options options);
int dial(struct scene *scene, const char *address);
bool echoes(struct scene *scene);

void say(struct scene *scene, const char *text);

#endif
