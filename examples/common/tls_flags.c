/* tls_flags.c: turns --cert and --key into a TLS configuration, and that into a stage. */
#include "common/tls_flags.h"

#include "common/example.h"

#ifdef WEIR_WITH_TLS
#include <weir/tls.h>

void tls_flags_load(struct tls_flags *tls, const char *alpn)
{
    if ((tls->key_file || tls->compact || tls->http3) && !tls->cert_file)
        flags_reject("%s needs --cert", tls->key_file ? "--key" : tls->http3 ? "--http3" : "--tls-compact");
    weir_error error;
    if (tls->cert_file &&
        weir_tls_server_config_new(
            &WEIR_TLS(.cert_file = tls->cert_file, .key_file = tls->key_file, .alpn = alpn,
                      .compact = tls->compact,
                      /* Many clients leave without close_notify, and these servers store nothing. */
                      .ignore_truncation = true),
            &tls->config, &error))
        example_fail(&error);
}

void tls_flags_free(struct tls_flags *tls)
{
    weir_tls_config_release(tls->config);
}

int tls_flags_setup(weir_channel *channel, void *tls)
{
    weir_tls_config *config = ((const struct tls_flags *)tls)->config;
    return config ? weir_pipeline_add(channel, weir_tls_server(config)) : 0;
}

#else

void tls_flags_load(struct tls_flags *tls, const char *alpn)
{
    (void)alpn;
    if (tls->cert_file || tls->key_file || tls->compact)
        flags_reject("--cert, --key and --tls-compact need weir-tls, which this build lacks");
}

void tls_flags_free(struct tls_flags *tls)
{
    (void)tls;
}

int tls_flags_setup(weir_channel *channel, void *tls)
{
    (void)channel, (void)tls;
    return 0;
}

#endif
