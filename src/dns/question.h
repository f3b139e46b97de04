/* question.h: asks for one family's addresses of one full name, server after server and round after round.
 * The answer to any try counts, however many have followed it. */
#ifndef DNS_QUESTION_H
#define DNS_QUESTION_H

#include "dns/dns.h"

#include <weir/loop/timer.h>

struct question;

/* May run inside a call to c-ares, and inside question_ask. `found` is borrowed, and may be NULL. */
typedef void question_answered(struct question *question, int status, const struct ares_addrinfo *found);

struct question {
    struct session *session;
    int family;
    question_answered *answered;
    weir_timer *timer;
    const char *name;
    size_t first_server, tries_made;
    int status;             /* of the latest try */
    LIST_HEAD(, try) tries; /* those that await an answer */
};

int question_init(struct question *question, struct session *session, int family,
                  question_answered *answered);
/* Drops what was being asked. `name` must last until the answer. */
void question_ask(struct question *question, const char *name, size_t first_server);
/* No answer comes after this. A question that is all zero may be destroyed too. */
void question_destroy(struct question *question);

/* Whether a server has said what there is, even if that is nothing. */
static inline bool is_definite(int status)
{
    return status == ARES_SUCCESS || status == ARES_ENODATA || status == ARES_ENOTFOUND;
}

#endif
