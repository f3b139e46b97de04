/* question.c: see question.h. */
#include "dns/question.h"

#include <weir/base/memory.h>

/* One query that c-ares holds. It cannot be withdrawn, so it may outlast its question. */
struct
try {
    LIST_ENTRY(try) link;
    struct question *question; /* NULL once nobody wants the answer */
    struct line *line;
    size_t number; /* from 1 */
};

static void abandon(struct try *try)
{
    LIST_REMOVE(try, link);
    try->question = NULL;
    try->line->wanted--;
}

static void abandon_tries(struct question *question)
{
    while (!LIST_EMPTY(&question->tries))
        abandon(LIST_FIRST(&question->tries));
}

static void conclude(struct question *question, int status, const struct ares_addrinfo *found)
{
    abandon_tries(question);
    weir_timer_stop(question->timer);
    question->answered(question, status, found);
}

static void try_ended(void *arg, int status, int timeouts, struct ares_addrinfo *found)
{
    struct try *try = arg;
    struct question *question = try->question;
    (void)timeouts;
    try->line->pending--;
    if (question) {
        abandon(try);
        if (is_definite(status) || status == ARES_EBADNAME || status == ARES_ENOMEM) {
            conclude(question, status, found);
        } else if (status != ARES_ETIMEOUT && try->number == question->tries_made) {
            question->status = status;
            weir_timer_start(question->timer, 0, 0);
        }
    }
    if (found)
        ares_freeaddrinfo(found);
    weir_free(try);
}

static void try_next(struct question *question)
{
    const weir_dns *dns = question->session->dns;
    size_t round = question->tries_made / dns->server_count;
    if (round == dns->options.tries) {
        conclude(question, question->status, NULL);
        return;
    }
    size_t server = (question->first_server + question->tries_made) % dns->server_count;
    struct line *line;
    struct try *try = weir_malloc(sizeof *try);
    int status = try ? session_find_line(question->session, server, &line) : ARES_ENOMEM;
    if (status) {
        weir_free(try);
        conclude(question, status, NULL);
        return;
    }
    *try = (struct try){.question = question, .line = line, .number = ++question->tries_made};
    LIST_INSERT_HEAD(&question->tries, try, link);
    line->pending++;
    line->wanted++;
    question->status = ARES_ETIMEOUT;
    weir_timer_start(question->timer, dns->options.timeout_ms << round, 0);
    struct ares_addrinfo_hints hints = {.ai_flags = ARES_AI_NOSORT, .ai_family = question->family};
    ares_getaddrinfo(line->ares, question->name, NULL, &hints, try_ended, try);
}

static void time_is_up(void *arg, int cancelled)
{
    struct question *question = arg;
    if (cancelled)
        return;
    try_next(question);
    session_wake(question->session);
}

int question_init(struct question *question, struct session *session, int family, question_answered *answered)
{
    *question = (struct question){.session = session, .family = family, .answered = answered};
    return weir_timer_new(session->loop, time_is_up, question, &question->timer);
}

void question_ask(struct question *question, const char *name, size_t first_server)
{
    abandon_tries(question);
    question->name = name;
    question->first_server = first_server;
    question->tries_made = 0;
    try_next(question);
}

void question_destroy(struct question *question)
{
    abandon_tries(question);
    weir_timer_free(question->timer);
}
