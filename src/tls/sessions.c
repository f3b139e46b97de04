/* sessions.c: a client's newest session with each host. The table is fixed, and a host displaces another. */
#include "tls/profile.h"

#include <openssl/lhash.h>
#include <pthread.h>
#include <string.h>
#include <weir/base/memory.h>

enum { SLOTS = 256 };

struct entry {
    char *host;
    SSL_SESSION *session;
};

struct tls_sessions {
    pthread_mutex_t lock;
    struct entry entries[SLOTS];
};

static struct entry *entry_for(struct tls_sessions *sessions, const char *host)
{
    return &sessions->entries[OPENSSL_LH_strhash(host) % SLOTS];
}

static void entry_free(struct entry entry)
{
    weir_free(entry.host);
    SSL_SESSION_free(entry.session);
}

struct tls_sessions *tls_sessions_new(void)
{
    struct tls_sessions *sessions = weir_calloc(1, sizeof *sessions);
    if (sessions)
        pthread_mutex_init(&sessions->lock, NULL);
    return sessions;
}

void tls_sessions_free(struct tls_sessions *sessions)
{
    if (!sessions)
        return;
    for (size_t i = 0; i < SLOTS; i++)
        entry_free(sessions->entries[i]);
    pthread_mutex_destroy(&sessions->lock);
    weir_free(sessions);
}

/* Sessions go in and out as copies: OpenSSL changes the one that a connection uses, on that loop's thread. */
void tls_sessions_put(struct tls_sessions *sessions, const char *host, const SSL_SESSION *session)
{
    struct entry spare = {weir_strdup(host), SSL_SESSION_dup(session)};
    if (spare.host && spare.session) {
        struct entry *entry = entry_for(sessions, host);
        pthread_mutex_lock(&sessions->lock);
        struct entry old = *entry;
        *entry = spare;
        pthread_mutex_unlock(&sessions->lock);
        spare = old;
    }
    entry_free(spare);
}

SSL_SESSION *tls_sessions_take(struct tls_sessions *sessions, const char *host)
{
    struct entry *entry = entry_for(sessions, host);
    SSL_SESSION *session = NULL;
    pthread_mutex_lock(&sessions->lock);
    if (entry->session && strcmp(entry->host, host) == 0) {
        /* A ticket that is used twice lets an observer link the connections (RFC 8446, C.4). */
        if (SSL_SESSION_get_protocol_version(entry->session) >= TLS1_3_VERSION) {
            session = entry->session;
            entry->session = NULL;
        } else {
            session = SSL_SESSION_dup(entry->session);
        }
    }
    pthread_mutex_unlock(&sessions->lock);
    return session;
}
