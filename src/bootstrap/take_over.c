/* take_over.c: the new process's side of a hand-over. It keeps the listeners until servers claim them. */
#include "bootstrap/handover.h"
#include "support/util.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/bootstrap/handover.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list bequests = {&bequests, &bequests};
static int reply_fd = -1;

/* Reads `before`, unless that is 0, and then a number. */
static bool read_number(const char **text, char before, int *number)
{
    if (before && **text != before)
        return false;
    const char *digits = *text + (before != 0);
    char *end;
    long value = strtol(digits, &end, 10);
    if (end == digits || value < 0 || value > INT_MAX)
        return false;
    *text = end;
    *number = (int)value;
    return true;
}

/* A program between the two may have passed the variable on without the descriptors. */
static bool was_made_by(int fd, pid_t pid)
{
    struct ucred maker;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &maker, &(socklen_t){sizeof maker}) == 0 &&
           maker.pid == pid;
}

static int read_bequest(const char **text, struct list *found)
{
    int flags;
    if (!read_number(text, ' ', &flags))
        return WEIR_EINVAL;
    size_t most = strcspn(*text, " ") / 2; /* each takes a separator and a digit */
    struct bequest *bequest = weir_calloc(1, sizeof *bequest + most * sizeof(int));
    if (!bequest)
        return WEIR_ENOMEM;
    list_append(found, &bequest->link);
    bequest->flags = (unsigned)flags;
    for (int fd; bequest->count < most && read_number(text, bequest->count ? ',' : ':', &fd);) {
        bequest->address.len = sizeof bequest->address.as;
        if (getsockname(fd, &bequest->address.as.any, &bequest->address.len) < 0 ||
            fcntl(fd, F_SETFD, FD_CLOEXEC) < 0)
            return -errno;
        bequest->fds[bequest->count++] = fd;
    }
    return bequest->count ? 0 : WEIR_EINVAL;
}

static int read_variable(const char *text)
{
    int pid, reply;
    if (!read_number(&text, 0, &pid) || !read_number(&text, ' ', &reply))
        return WEIR_EINVAL;
    if (!was_made_by(reply, pid) || !list_is_empty(&bequests))
        return WEIR_ENOENT;
    int err = fcntl(reply, F_SETFD, FD_CLOEXEC) < 0 ? -errno : 0;
    while (!err && (*text || list_is_empty(&bequests)))
        err = read_bequest(&text, &bequests);
    while (err && !list_is_empty(&bequests)) {
        struct bequest *first = CONTAINER_OF(bequests.next, struct bequest, link);
        list_remove(&first->link);
        weir_free(first);
    }
    if (!err)
        reply_fd = reply;
    return err;
}

int weir_take_over(weir_error *error)
{
    const char *text = getenv(HANDOVER_VARIABLE);
    if (!text)
        return weir_error_set(error, WEIR_ENOENT, "take over listeners: " HANDOVER_VARIABLE " is not set");
    pthread_mutex_lock(&lock);
    int err = read_variable(text);
    pthread_mutex_unlock(&lock);
    if (err)
        return weir_error_set(error, err, "take over the listeners of " HANDOVER_VARIABLE "=\"%s\"", text);
    unsetenv(HANDOVER_VARIABLE);
    return 0;
}

static bool suits(const struct bequest *bequest, const weir_address *wanted)
{
    weir_address asked = bequest->address;
    if ((bequest->flags & HANDOVER_ANY_PORT) && weir_address_port(wanted) == 0)
        weir_address_set_port(&asked, 0);
    return !bequest->is_claimed && weir_address_equal(&asked, wanted);
}

struct bequest *bequest_claim(const weir_address *wanted, bool for_datagrams)
{
    struct bequest *found = NULL;
    pthread_mutex_lock(&lock);
    LIST_FOR_EACH (node, &bequests) {
        struct bequest *bequest = CONTAINER_OF(node, struct bequest, link);
        if (suits(bequest, wanted) && for_datagrams == !!(bequest->flags & HANDOVER_DATAGRAMS)) {
            found = bequest;
            found->is_claimed = true;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

void bequest_settle(struct bequest *bequest, bool is_served)
{
    if (!bequest)
        return;
    pthread_mutex_lock(&lock);
    bequest->is_claimed = false;
    if (is_served) {
        list_remove(&bequest->link);
        for (size_t i = 0; i < bequest->count; i++)
            close(bequest->fds[i]);
        weir_free(bequest);
    }
    if (list_is_empty(&bequests)) {
        /* If this fails the old process has gone, and there is nobody to tell. */
        (void)send(reply_fd, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
        close(reply_fd);
        reply_fd = -1;
    }
    pthread_mutex_unlock(&lock);
}

bool takeover_is_pending(void)
{
    pthread_mutex_lock(&lock);
    bool is_pending = reply_fd >= 0;
    pthread_mutex_unlock(&lock);
    return is_pending;
}
