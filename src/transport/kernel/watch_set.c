/* watch_set.c: level-triggered watches on descriptors that others own.
 *
 * A registration belongs to the open file, so one whose descriptor was closed while a duplicate lives can no
 * longer be removed. So events carry a generation, never a pointer, and only a new set silences them. */
#include "transport/kernel/watch_set.h"

#include "support/util.h"

#include <sys/epoll.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

enum { EVENTS_PER_TURN = 64 };

struct watch_slot {
    struct io_watch *watch;
    uint32_t generation;
    unsigned wanted;
};

int watch_set_open(struct watch_set *set)
{
    set->fd = epoll_create1(EPOLL_CLOEXEC);
    return set->fd < 0 ? -errno : 0;
}

void watch_set_close(struct watch_set *set)
{
    if (set->fd >= 0)
        close(set->fd);
    weir_free(set->slots);
    *set = WATCH_SET_CLOSED;
}

static int control(int epoll, int operation, const struct watch_slot *slot)
{
    struct epoll_event event = {.events = (slot->wanted & IO_READABLE ? EPOLLIN : 0) |
                                          (slot->wanted & IO_WRITABLE ? EPOLLOUT : 0),
                                .data.u64 = (uint64_t)slot->generation << 32 | (uint32_t)slot->watch->fd};
    return epoll_ctl(epoll, operation, slot->watch->fd, &event) < 0 ? -errno : 0;
}

static int make_room(struct watch_set *set, size_t fd)
{
    if (fd < set->capacity)
        return 0;
    size_t capacity = MAX(fd + 16, 2 * set->capacity);
    struct watch_slot *slots = weir_realloc(set->slots, capacity * sizeof *slots);
    if (!slots)
        return WEIR_ENOMEM;
    memset(slots + set->capacity, 0, (capacity - set->capacity) * sizeof *slots);
    set->slots = slots;
    set->capacity = capacity;
    return 0;
}

/* If the kernel takes the number as new, any watch that still has the slot had its descriptor closed. */
static int add(struct watch_set *set, struct io_watch *watch, unsigned wanted)
{
    struct watch_slot slot = {watch, ++set->generation, wanted};
    size_t fd = (size_t)watch->fd;
    int err = control(set->fd, EPOLL_CTL_ADD, &slot);
    if (err == -EEXIST && fd < set->capacity && !set->slots[fd].watch)
        err = control(set->fd, EPOLL_CTL_MOD, &slot);
    if (err)
        return err;
    err = make_room(set, fd);
    if (err)
        control(set->fd, EPOLL_CTL_DEL, &slot);
    else
        set->slots[fd] = slot;
    return err;
}

int watch_set_update(struct watch_set *set, struct io_watch *watch, unsigned wanted)
{
    struct watch_slot *slot = (size_t)watch->fd < set->capacity ? &set->slots[watch->fd] : NULL;
    if (!slot || slot->watch != watch)
        return wanted ? add(set, watch, wanted) : 0;
    if (!wanted) {
        control(set->fd, EPOLL_CTL_DEL, slot);
        slot->watch = NULL;
        return 0;
    }
    /* Asked even when nothing changes, since that finds out whether the number was opened again. */
    int err = control(set->fd, EPOLL_CTL_MOD, &(struct watch_slot){watch, slot->generation, wanted});
    if (!err)
        slot->wanted = wanted;
    return err == -ENOENT ? add(set, watch, wanted) : err;
}

bool watch_set_dispatch(struct watch_set *set)
{
    struct epoll_event events[EVENTS_PER_TURN];
    bool called = false;
    for (int i = 0, count = epoll_wait(set->fd, events, EVENTS_PER_TURN, 0); i < count; i++) {
        struct watch_slot slot = set->slots[(uint32_t)events[i].data.u64];
        if (!slot.watch || slot.generation != events[i].data.u64 >> 32)
            continue;
        uint32_t happened = events[i].events;
        unsigned ready = (happened & (EPOLLIN | EPOLLERR | EPOLLHUP) ? IO_READABLE : 0) |
                         (happened & (EPOLLOUT | EPOLLERR | EPOLLHUP) ? IO_WRITABLE : 0);
        if (ready & slot.wanted) {
            slot.watch->ready(slot.watch, ready & slot.wanted);
            called = true;
        }
    }
    return called;
}

static int move_watches(struct watch_set *set)
{
    int fresh = epoll_create1(EPOLL_CLOEXEC);
    if (fresh < 0)
        return -errno;
    for (size_t fd = 0; fd < set->capacity; fd++) {
        const struct watch_slot *slot = &set->slots[fd];
        /* The old set refuses a number that has been closed, or that now means another file. */
        if (!slot->watch || control(set->fd, EPOLL_CTL_MOD, slot) != 0)
            continue;
        int err = control(fresh, EPOLL_CTL_ADD, slot);
        if (err) {
            close(fresh);
            return err;
        }
    }
    close(set->fd);
    set->fd = fresh;
    return 0;
}

int watch_set_rebuild(struct watch_set *set, struct transport *transport)
{
    int err = set->fd >= 0 ? move_watches(set) : 0;
    if (!err && transport->rebuilds++ == 0)
        weir_log(WEIR_LOG_WARNING,
                 "a loop woke %u times in a row with nothing to do, so its poller was rebuilt; "
                 "was a descriptor closed while it was watched?",
                 set->empty_wakeups);
    return err;
}
