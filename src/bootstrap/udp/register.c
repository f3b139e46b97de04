/* register.c: the open UDP channels of this process. A socket stays open for as long as it is listed. */
#include "bootstrap/udp/register.h"

#include "bootstrap/handover.h"
#include "bootstrap/udp/udp.h"

#include <fcntl.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list channels = {&channels, &channels};

void udp_register(struct udp *udp)
{
    udp->channel = udp->carrier->channel;
    pthread_mutex_lock(&lock);
    list_append(&channels, &udp->in_register);
    pthread_mutex_unlock(&lock);
}

void udp_unregister(struct udp *udp)
{
    pthread_mutex_lock(&lock);
    list_remove(&udp->in_register);
    pthread_mutex_unlock(&lock);
    socket_file_remove(&udp->file, &udp->made.local);
}

static struct udp *find(const weir_channel *channel)
{
    LIST_FOR_EACH (node, &channels) {
        struct udp *udp = CONTAINER_OF(node, struct udp, in_register);
        if (udp->channel == channel)
            return udp;
    }
    return NULL;
}

bool udp_is_inherited(const weir_channel *channel)
{
    pthread_mutex_lock(&lock);
    const struct udp *udp = find(channel);
    bool is_inherited = udp && udp->made.is_inherited;
    pthread_mutex_unlock(&lock);
    return is_inherited;
}

static int offer(struct udp *udp, int *flags)
{
    if (udp->custody != UDP_KEPT)
        return udp->custody == UDP_OFFERED ? -EBUSY : WEIR_ECLOSED;
    if (udp->made.peer.len)
        return WEIR_EINVAL;
    int fd = fcntl(udp->made.fd, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    udp->custody = UDP_OFFERED;
    *flags = HANDOVER_DATAGRAMS | (udp->made.wants_any_port ? HANDOVER_ANY_PORT : 0) |
             (udp->file.owned ? HANDOVER_OWNS_FILE : 0);
    return fd;
}

int udp_offer(const weir_channel *channel, int *flags)
{
    pthread_mutex_lock(&lock);
    struct udp *udp = find(channel);
    int result = udp ? offer(udp, flags) : WEIR_ECLOSED;
    pthread_mutex_unlock(&lock);
    return result;
}

void udp_end_offer(const weir_channel *channel, bool was_taken)
{
    pthread_mutex_lock(&lock);
    struct udp *udp = find(channel);
    if (udp && udp->custody == UDP_OFFERED) {
        udp->custody = was_taken ? UDP_HANDED_OVER : UDP_KEPT;
        if (was_taken)
            udp->file.owned = false;
    }
    pthread_mutex_unlock(&lock);
}
