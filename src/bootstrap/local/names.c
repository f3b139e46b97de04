/* names.c: the options of local channels, and the process's list of their names. */
#include "bootstrap/local/local.h"
#include "channel/channel.h"

#include <pthread.h>
#include <weir/base/memory.h>

struct weir_local_server {
    struct list link;
    const struct network *network; /* each simulated host has its own, and so its own names */
    weir_local_options options;
    weir_channel_options channel;
    char name[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list servers = {&servers, &servers};

static int read_options(const weir_local_options *given, weir_local_options *options, weir_error *error)
{
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_LOCAL");
    if (!options->loop && !options->group && !(options->loop = weir_loop_current()))
        return weir_error_set(error, WEIR_EINVAL, "a local channel has no loop or group");
    return 0;
}

static void choose_loop(weir_local_options *options)
{
    if (!options->loop)
        options->loop = weir_group_next(options->group);
}

int weir_local_pair(const weir_local_options *given_one, const weir_local_options *given_other,
                    weir_error *error)
{
    weir_local_options one, other;
    int err = read_options(given_one, &one, error);
    if (err || (err = read_options(given_other, &other, error)))
        return err;
    choose_loop(&one);
    choose_loop(&other);
    return local_open_pair(&one, &other, error);
}

static const struct network *network_of(const weir_local_options *options)
{
    return loop_core(options->loop ? options->loop : group_loop(options->group, 0))->network;
}

/* Needs the lock. */
static weir_local_server *find(const struct network *network, const char *name)
{
    LIST_FOR_EACH (node, &servers) {
        weir_local_server *server = CONTAINER_OF(node, weir_local_server, link);
        if (server->network == network && strcmp(server->name, name) == 0)
            return server;
    }
    return NULL;
}

int weir_local_listen(const char *name, const weir_local_options *given, weir_local_server **made,
                      weir_error *error)
{
    if (!name || !*name)
        return weir_error_set(error, WEIR_EINVAL, "a local server has no name");
    weir_local_options options;
    struct channel_settings *checked;
    int err = read_options(given, &options, error);
    if (err || (err = channel_settings_new(options.channel, true, &checked, error)))
        return err;
    channel_settings_release(checked);
    size_t name_size = strlen(name) + 1;
    weir_local_server *server = weir_malloc(sizeof *server + name_size);
    if (!server)
        return weir_error_set(error, WEIR_ENOMEM, "listen on the local name \"%s\"", name);
    *server = (weir_local_server){.network = network_of(&options), .options = options};
    memcpy(server->name, name, name_size);
    weir_options_copy(&server->channel, sizeof server->channel, options.channel);
    server->channel.struct_size = sizeof server->channel;
    if (server->channel.backpressure == WEIR_BACKPRESSURE_DEFAULT)
        server->channel.backpressure = WEIR_BACKPRESSURE_ON;

    pthread_mutex_lock(&lock);
    bool is_taken = find(server->network, name);
    if (!is_taken)
        list_append(&servers, &server->link);
    pthread_mutex_unlock(&lock);
    if (is_taken) {
        weir_free(server);
        return weir_error_set(error, -EADDRINUSE, "listen on the local name \"%s\"", name);
    }
    weir_pool_retain(server->channel.pool);
    *made = server;
    return 0;
}

void weir_local_server_free(weir_local_server *server)
{
    if (!server)
        return;
    pthread_mutex_lock(&lock);
    list_remove(&server->link);
    pthread_mutex_unlock(&lock);
    weir_pool_release(server->channel.pool);
    weir_free(server);
}

int weir_local_connect(const char *name, const weir_local_options *given, weir_error *error)
{
    weir_local_options client, accepted;
    weir_channel_options channel;
    int err = read_options(given, &client, error);
    if (err)
        return err;
    if (!name)
        return weir_error_set(error, WEIR_EINVAL, "a local client has no name to connect to");
    choose_loop(&client);

    /* The server and its group may go as soon as the lock is let go. */
    pthread_mutex_lock(&lock);
    const weir_local_server *server = find(network_of(&client), name);
    if (server) {
        accepted = server->options;
        channel = server->channel;
        choose_loop(&accepted);
        loop_retain(accepted.loop);
        weir_pool_retain(channel.pool);
    }
    pthread_mutex_unlock(&lock);
    if (!server)
        return weir_error_set(error, -ECONNREFUSED, "connect to the local name \"%s\"", name);
    accepted.channel = &channel;
    err = local_open_pair(&client, &accepted, error);
    weir_pool_release(channel.pool);
    loop_release(accepted.loop);
    return err;
}
