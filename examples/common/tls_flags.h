/* tls_flags.h: --cert, --key and --tls-compact, for the example servers that can speak TLS. */
#ifndef EXAMPLES_COMMON_TLS_FLAGS_H
#define EXAMPLES_COMMON_TLS_FLAGS_H

#include <weir/weir.h>

struct tls_flags {
    const char *cert_file, *key_file;
    bool compact, http3;
    struct weir_tls_config *config; /* NULL without --cert */
};

/* Three entries for a list of flags. */
/* clang-format off */
#define TLS_FLAGS(tls) \
    {"cert", "FILE", "Speak TLS, with this certificate chain", .text = &(tls)->cert_file}, \
    {"key", "FILE", "Its key (the same file)", .text = &(tls)->key_file}, \
    {"tls-compact", .help = "Free OpenSSL's state after each TLS 1.3 handshake", .on = &(tls)->compact}
/* One more, for servers of HTTP. */
#define HTTP3_FLAG(tls) {"http3", .help = "Serve HTTP/3 too, on the same port of UDP", .on = &(tls)->http3}
/* clang-format on */

/* Reads the files, if there are any. `alpn` may be NULL. It exits on failure. */
void tls_flags_load(struct tls_flags *tls, const char *alpn);
void tls_flags_free(struct tls_flags *tls);

/* A setup function, whose argument is the struct above: it adds TLS if that was asked for. */
int tls_flags_setup(weir_channel *channel, void *tls);

#endif
