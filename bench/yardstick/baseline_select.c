/* baseline_select.c: an echo server on select. An fd_set ends at descriptor 1023, so it has longer bitmaps,
 * which Linux accepts. It sends with blocking calls, which the small messages of the benchmark allow. */
#include "must.h"
#include "server.h"

#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1 << 16, WORD_BITS = 8 * sizeof(long) };

static unsigned long watched[MOST_DESCRIPTORS / WORD_BITS], ready[MOST_DESCRIPTORS / WORD_BITS];
static int highest;

static void toggle(int fd)
{
    MUST(fd >= 0 && fd < MOST_DESCRIPTORS);
    watched[fd / WORD_BITS] ^= 1UL << fd % WORD_BITS;
    if (fd > highest)
        highest = fd;
}

static void serve(int fd)
{
    static char buffer[READ_MAX];
    ssize_t size = recv(fd, buffer, sizeof buffer, 0);
    if (size > 0 && send(fd, buffer, (size_t)size, 0) == size)
        return;
    toggle(fd);
    close(fd);
}

static void accept_all(int listener)
{
    for (int fd; (fd = accept(listener, NULL, NULL)) >= 0;)
        toggle(fd);
}

int main(int argc, char **argv)
{
    int listener = server_listen(argc, argv, SOCK_NONBLOCK);
    toggle(listener);
    for (;;) {
        int words = highest / WORD_BITS + 1;
        memcpy(ready, watched, (size_t)words * sizeof *ready);
        MUST(select(highest + 1, (fd_set *)ready, NULL, NULL, NULL) >= 0);
        for (int word = 0; word < words; word++) {
            for (unsigned long bits = ready[word]; bits; bits &= bits - 1) {
                int fd = word * WORD_BITS + __builtin_ctzl(bits);
                (fd == listener ? accept_all : serve)(fd);
            }
        }
    }
}
