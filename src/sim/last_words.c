/* last_words.c: catches fatal signals, speaks, and hands each on to whoever had it before. */
#include "sim/last_words.h"

#include "support/util.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* A sanitizer ends the process without a signal. This is NULL unless one is linked. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __sanitizer_set_death_callback(void (*callback)(void)) __attribute__((weak, visibility("default")));

static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction before[COUNT_OF(fatal_signals)];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t explorers;
static _Thread_local char seed_line[sizeof "18446744073709551615\n"];

static void speak(void)
{
    static char opening[] = "A simulation died. Replay it with WEIR_SIM_SEED=";
    const struct iovec words[] = {{opening, strlen(opening)}, {seed_line, strlen(seed_line)}};
    if (seed_line[0] && writev(STDERR_FILENO, words, COUNT_OF(words)) > 0)
        seed_line[0] = '\0';
}

static void caught(int signo, siginfo_t *info, void *context)
{
    (void)context;
    speak();
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (fatal_signals[i] == signo)
            sigaction(signo, &before[i], NULL);
    /* A fault comes again by itself, with its address and its stack. */
    if (info->si_code <= 0)
        raise(signo);
}

void last_words_begin(void)
{
    const struct sigaction action = {.sa_sigaction = caught, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    pthread_mutex_lock(&lock);
    if (explorers++ == 0) {
        for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
            sigaction(fatal_signals[i], &action, &before[i]);
        if (__sanitizer_set_death_callback)
            __sanitizer_set_death_callback(speak);
    }
    pthread_mutex_unlock(&lock);
}

void last_words_be_final(void)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        before[i] = (struct sigaction){.sa_handler = SIG_DFL};
}

void last_words_set(uint64_t seed)
{
    snprintf(seed_line, sizeof seed_line, "%" PRIu64 "\n", seed);
}

void last_words_end(void)
{
    seed_line[0] = '\0';
    pthread_mutex_lock(&lock);
    if (--explorers == 0)
        for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
            sigaction(fatal_signals[i], &before[i], NULL);
    pthread_mutex_unlock(&lock);
}
