/* config.c: a counted handle on a profile, which can be exchanged while loops read it. */
#include "support/openssl.h"
#include "tls/profile.h"

#include <pthread.h>
#include <weir/base/memory.h>

struct weir_tls_config {
    atomic_size_t references;
    enum tls_role role;
    pthread_mutex_t lock;
    struct tls_profile *profile;
};

static int config_new(enum tls_role role, const weir_tls_options *options, weir_tls_config **result,
                      weir_error *error)
{
    openssl_outlast_exit();
    weir_tls_config *config = weir_calloc(1, sizeof *config);
    if (!config)
        return weir_error_set(error, WEIR_ENOMEM, "make a TLS configuration");
    int err = tls_profile_new(role, options, &config->profile, error);
    if (err) {
        weir_free(config);
        return err;
    }
    atomic_init(&config->references, 1);
    config->role = role;
    pthread_mutex_init(&config->lock, NULL);
    *result = config;
    return 0;
}

int weir_tls_server_config_new(const weir_tls_options *options, weir_tls_config **config, weir_error *error)
{
    return config_new(TLS_SERVER, options, config, error);
}

int weir_tls_client_config_new(const weir_tls_options *options, weir_tls_config **config, weir_error *error)
{
    return config_new(TLS_CLIENT, options, config, error);
}

int weir_tls_config_update(weir_tls_config *config, const weir_tls_options *options, weir_error *error)
{
    struct tls_profile *fresh;
    int err = tls_profile_new(config->role, options, &fresh, error);
    if (err)
        return err;
    for (size_t i = 0; i < fresh->host_count; i++) {
        if (fresh->hosts[i] == config) {
            tls_profile_release(fresh);
            return weir_error_set(error, WEIR_EINVAL, "a TLS configuration cannot be among its own hosts");
        }
    }
    pthread_mutex_lock(&config->lock);
    struct tls_profile *old = config->profile;
    config->profile = fresh;
    pthread_mutex_unlock(&config->lock);
    tls_profile_release(old);
    return 0;
}

weir_tls_config *weir_tls_config_retain(weir_tls_config *config)
{
    if (config)
        atomic_fetch_add_explicit(&config->references, 1, memory_order_relaxed);
    return config;
}

void weir_tls_config_release(weir_tls_config *config)
{
    if (!config || atomic_fetch_sub_explicit(&config->references, 1, memory_order_acq_rel) != 1)
        return;
    tls_profile_release(config->profile);
    pthread_mutex_destroy(&config->lock);
    weir_free(config);
}

enum tls_role tls_config_role(const weir_tls_config *config)
{
    return config->role;
}

struct tls_profile *tls_config_profile(weir_tls_config *config)
{
    pthread_mutex_lock(&config->lock);
    struct tls_profile *profile = tls_profile_retain(config->profile);
    pthread_mutex_unlock(&config->lock);
    return profile;
}

int tls_config_default_client(weir_tls_config **config, weir_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static weir_tls_config *shared;
    pthread_mutex_lock(&lock);
    int err = shared ? 0 : config_new(TLS_CLIENT, NULL, &shared, error);
    *config = shared;
    pthread_mutex_unlock(&lock);
    return err;
}
