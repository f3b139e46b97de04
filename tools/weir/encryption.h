/* encryption.h: TLS for `weir load`. It is compact, resumes nothing and offers only X25519, so that a load of
 * many connections costs as little as it can, and every run does the same sums. */
#ifndef TOOLS_ENCRYPTION_H
#define TOOLS_ENCRYPTION_H

#include <weir/weir.h>

struct encryption {
    bool is_wanted;
    const char *ca_file, *name;
    uint64_t timeout_ms;
    struct weir_tls_config *config;
};

/* Reads the authorities, if TLS is wanted. It exits on failure. */
void encryption_load(struct encryption *encryption);
void encryption_free(struct encryption *encryption);

/* Adds the client's stage, if TLS is wanted. */
int encryption_add(const struct encryption *encryption, weir_channel *channel);

#endif
