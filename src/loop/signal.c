/* signal.c: turns signals into tasks. The handler takes no lock: it walks an atomic list of listeners, and
 * whoever unlinks one waits until no handler is running. */
#include "loop/state.h"
#include "support/masked_thread.h"

#include <sched.h>
#include <signal.h>
#include <weir/base/memory.h>
#include <weir/loop/signal.h>

struct weir_signal {
    weir_signal *_Atomic next;
    weir_loop *loop;
    int signo;
    struct loop_task task;
    atomic_bool queued;
    atomic_uint references;         /* the owner's, and one for each queued or running task */
    pthread_mutex_t calling;        /* held around the callback, which may itself free the listener */
    weir_signal_callback *callback; /* NULL once freed */
    void *arg;
};

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    weir_signal *_Atomic listeners;
    atomic_uint handlers_running;
    struct sigaction replaced;
} registry[NSIG];

static void handle(int signo)
{
    int saved_errno = errno;
    registry[signo].handlers_running++;
    for (weir_signal *listener = registry[signo].listeners; listener; listener = listener->next) {
        if (atomic_exchange(&listener->queued, true))
            continue;
        listener->references++;
        if (tasks_submit_from_outside(listener->loop, &listener->task) != 0)
            listener->references--;
    }
    registry[signo].handlers_running--;
    errno = saved_errno;
}

static void release(weir_signal *listener)
{
    if (--listener->references > 0)
        return;
    pthread_mutex_destroy(&listener->calling);
    weir_free(listener);
}

static void deliver(struct loop_task *task, int status)
{
    weir_signal *listener = CONTAINER_OF(task, weir_signal, task);
    listener->queued = false;
    pthread_mutex_lock(&listener->calling);
    if (status == 0 && listener->callback)
        listener->callback(listener->arg, listener->signo);
    pthread_mutex_unlock(&listener->calling);
    release(listener);
}

static int enrol(weir_signal *listener)
{
    int err = 0, signo = listener->signo;
    pthread_mutex_lock(&registry_lock);
    weir_signal *others = registry[signo].listeners;
    listener->next = others;
    registry[signo].listeners = listener;
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    if (!others && sigaction(signo, &action, &registry[signo].replaced) != 0) {
        err = -errno;
        registry[signo].listeners = NULL;
    }
    pthread_mutex_unlock(&registry_lock);
    return err;
}

static void withdraw(weir_signal *listener)
{
    int signo = listener->signo;
    pthread_mutex_lock(&registry_lock);
    weir_signal *_Atomic *link = &registry[signo].listeners;
    if (*link == listener && !listener->next)
        sigaction(signo, &registry[signo].replaced, NULL);
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
    while (registry[signo].handlers_running > 0)
        sched_yield();
    pthread_mutex_unlock(&registry_lock);
}

static int listen_for(weir_loop *loop, int signo, weir_signal_callback *callback, void *arg,
                      weir_signal **signal)
{
    if (signo <= 0 || signo >= NSIG || signal_reports_fault(signo) || !callback)
        return WEIR_EINVAL;
    /* A signal handler could not start the thread. */
    int err = loop_start(loop);
    if (err)
        return err;
    weir_signal *listener = weir_malloc(sizeof *listener);
    if (!listener)
        return WEIR_ENOMEM;
    *listener = (weir_signal){
        .loop = loop, .signo = signo, .task.run = deliver, .references = 1, .callback = callback, .arg = arg};
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&listener->calling, &recursive);
    pthread_mutexattr_destroy(&recursive);

    /* The callback may run at once, and look for its listener. */
    *signal = listener;
    loop_retain(loop);
    err = enrol(listener);
    if (err) {
        *signal = NULL;
        loop_release(loop);
        release(listener);
    }
    return err;
}

int weir_signal_new(weir_loop *loop, int signo, weir_signal_callback *callback, void *arg,
                    weir_signal **signal, weir_error *error)
{
    int err = listen_for(loop, signo, callback, arg, signal);
    return err ? weir_error_set(error, err, "listen for signal %d", signo) : 0;
}

void weir_signal_free(weir_signal *signal)
{
    if (!signal)
        return;
    withdraw(signal);
    pthread_mutex_lock(&signal->calling);
    signal->callback = NULL;
    pthread_mutex_unlock(&signal->calling);
    loop_release(signal->loop);
    release(signal);
}
