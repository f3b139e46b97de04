/* scene.c: the two hosts of scene.h. */
#include "sim/scene.h"

#include <stdio.h>

static int echo(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    weir_address peer;
    if (weir_channel_peer_address(weir_ctx_channel(ctx), &peer) == 0)
        snprintf(scene->peer, sizeof scene->peer, "%.60s", weir_address_host(&peer).text);
    return weir_ctx_write(ctx, msg);
}

const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

int boot_server(weir_group *group, void *arg, weir_error *error)
{
    struct scene *scene = arg;
    scene->boots++;
    return weir_server_start(&WEIR_SERVER(.address = scene->address ? scene->address : ":80",
                                          .workers = group, .handler = &echo_handler, .arg = scene),
                             &scene->server, error);
}

void halt_server(void *arg)
{
    struct scene *scene = arg;
    scene->halts++;
    weir_server_free(scene->server);
    weir_group_free(scene->own_group);
    scene->server = NULL;
}

struct scene *set_scene(weir_sim *sim)
{
    struct scene *scene = weir_sim_state(sim);
    scene->sim = sim;
    scene->server_host =
        weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "Server", .loops = 2, .boot = boot_server,
                                              .halt = halt_server, .arg = scene));
    scene->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    return scene;
}

static int hear(weir_ctx *ctx, weir_msg msg)
{
    struct scene *scene = weir_ctx_arg(ctx);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    if (scene->heard_len + bytes->len < sizeof scene->heard)
        memcpy(scene->heard + scene->heard_len, bytes->data, bytes->len);
    scene->heard_len += bytes->len;
    scene->reads++;
    return 0;
}

static void note_close(weir_ctx *ctx)
{
    struct scene *scene = weir_ctx_arg(ctx);
    scene->closed = true;
    scene->channel = NULL;
    scene->error = weir_channel_close_reason(weir_ctx_channel(ctx));
}

static void note_connect(weir_channel *channel, const weir_error *error, void *arg)
{
    struct scene *scene = arg;
    scene->settled = true;
    scene->channel = channel;
    scene->error = error ? error->code : 0;
}

int dial_with(struct scene *scene, weir_client_options options)
{
    static const weir_handler listener =
        WEIR_HANDLER(.name = "listener", .read = hear, .inactive = note_close);
    options.handler = &listener;
    options.done = note_connect;
    options.arg = scene;
    options.group = options.group ? options.group : weir_sim_group(scene->client_host);
    scene->settled = scene->closed = false;
    int err = weir_connect(&options, NULL, NULL);
    return err ? err : weir_sim_run_until(scene->sim, &scene->settled, HOUR_MS) ? scene->error : WEIR_EAGAIN;
}

int dial(struct scene *scene, const char *address)
{
    return dial_with(scene, WEIR_CLIENT(.address = address));
}

void say(struct scene *scene, const char *text)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    weir_sim_check(scene->sim,
                   scene->channel && !weir_channel_write(scene->channel, weir_msg_of_bytes(&bytes)),
                   "cannot say %s", text);
}

bool echoes(struct scene *scene)
{
    memset(scene->heard, 0, sizeof scene->heard);
    scene->heard_len = 0;
    say(scene, "hello, world");
    weir_sim_run(scene->sim, 1000);
    return strcmp(scene->heard, "hello, world") == 0;
}
