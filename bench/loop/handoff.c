/* handoff.c: tasks and writes from another thread, on weir. See handoff.h. */
#include "handoff.h"

#include <weir/weir.h>

static weir_group *group;
static weir_loop *loop;
static weir_channel *connection;

static void on_connected(weir_channel *channel, const weir_error *error, void *future)
{
    connection = channel ? weir_channel_retain(channel) : NULL;
    weir_future_complete(future, channel ? 0 : error->code);
}

static void start_loop(int port)
{
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL) == 0);
    loop = weir_group_loop(group, 0);
    if (!port)
        return;
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    weir_future *future;
    MUST(weir_future_new(NULL, &future) == 0);
    MUST(weir_connect(&WEIR_CLIENT(.address = address, .done = on_connected, .arg = future, .loop = loop),
                      NULL, NULL) == 0);
    MUST(weir_future_wait(future, WEIR_UNLIMITED) == 0);
    weir_future_release(future);
}

static void task(void *arg, int status)
{
    (void)arg, (void)status;
    task_ran();
}

static void hand_task(void)
{
    MUST(weir_loop_post(loop, task, NULL) == 0);
}

static void hand_write(const char *message)
{
    weir_bytes bytes = weir_bytes_of(message, MESSAGE_BYTES);
    MUST(weir_channel_write(connection, weir_msg_of_bytes(&bytes)) == 0);
}

int main(int argc, char **argv)
{
    return measure_handoff(argc, argv);
}
