/* openssl.h: what a module does before its first call of OpenSSL. */
#ifndef SUPPORT_OPENSSL_H
#define SUPPORT_OPENSSL_H

#include <openssl/crypto.h>

/* By default OpenSSL frees its global state at exit, under the feet of loops that still use it. Only the
 * first call in a process decides this. It is not made when the library is loaded, since a program could then
 * no longer set OpenSSL's allocator. If it fails, so does the next call, which reports that. */
static inline void openssl_outlast_exit(void)
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}

#endif
