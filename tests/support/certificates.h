/* certificates.h: throw-away certificates, in a folder that goes away with the process. Needs OpenSSL. */
#ifndef TESTS_SUPPORT_CERTIFICATES_H
#define TESTS_SUPPORT_CERTIFICATES_H

#include "support/test.h"

/** The paths of two PEM files. */
struct certificate {
    char cert[96], key[96];
};

struct certificate_request {
    const char *name;                 /**< Its common name, and the stem of its files. */
    const struct certificate *issuer; /**< NULL: it signs itself. */
    const char *hosts;                /**< Such as "DNS:localhost,IP:127.0.0.1". NULL: it is an authority. */
    bool expired;
    bool ed25519; /**< For one that signs itself. Unlike P-256, it makes signatures of one length. */
};

struct certificate certificate_make(struct certificate_request request);

/** A shared authority, and what it has signed for localhost and 127.0.0.1. */
const struct certificate *certificate_authority(void);
const struct certificate *certificate_localhost(void);

/** The folder, for other files that should go away with it. */
const char *certificate_folder(void);

#endif
