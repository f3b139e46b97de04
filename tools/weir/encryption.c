/* encryption.c: makes the load's TLS configuration and stage. */
#include "encryption.h"

#include "common/flags.h"

#ifdef WEIR_WITH_TLS /* For the build, this also stands for WEIR_WITH_OPENSSL and WEIR_WITH_CRYPTO. */
#include <err.h>
#include <openssl/ssl.h>
#include <weir/tls.h>

static int offer_x25519(void *unused, SSL_CTX *context)
{
    return SSL_CTX_set1_groups_list(context, "X25519") ? 0 : WEIR_ETLS;
}

void encryption_load(struct encryption *encryption)
{
    weir_error error;
    /* The length of every reply is known, so none can be cut short unseen. */
    if (encryption->is_wanted &&
        weir_tls_client_config_new(&WEIR_TLS(.ca_file = encryption->ca_file, .compact = true,
                                             .no_resumption = true, .ignore_truncation = true,
                                             .customize = offer_x25519,
                                             .handshake_timeout_ms = encryption->timeout_ms),
                                   &encryption->config, &error))
        errx(1, "%s", error.message);
}

void encryption_free(struct encryption *encryption)
{
    weir_tls_config_release(encryption->config);
}

int encryption_add(const struct encryption *encryption, weir_channel *channel)
{
    if (!encryption->config)
        return 0;
    return weir_pipeline_add(
        channel, weir_tls_client(&WEIR_TLS_CLIENT(.config = encryption->config, .host = encryption->name)));
}

#else

void encryption_load(struct encryption *encryption)
{
    if (encryption->is_wanted)
        flags_reject("--tls needs weir-tls, which this build lacks");
}

void encryption_free(struct encryption *encryption)
{
}

int encryption_add(const struct encryption *encryption, weir_channel *channel)
{
    return 0;
}

#endif
