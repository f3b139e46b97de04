/* baseline_threads.c: an echo server with a thread per connection, on blocking calls and small stacks. */
#include "must.h"
#include "server.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

enum { STACK_BYTES = 256 << 10, BUFFER_BYTES = 16 << 10 };

static void *serve(void *arg)
{
    int fd = (int)(intptr_t)arg;
    char buffer[BUFFER_BYTES];
    ssize_t size;
    while ((size = recv(fd, buffer, sizeof buffer, 0)) > 0 && send(fd, buffer, (size_t)size, 0) == size)
        continue;
    close(fd);
    return NULL;
}

int main(int argc, char **argv)
{
    int listener = server_listen(argc, argv, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    for (;;) {
        intptr_t fd = accept(listener, NULL, NULL);
        MUST(fd >= 0);
        pthread_t thread;
        MUST((errno = pthread_create(&thread, &attributes, serve, (void *)fd)) == 0);
    }
}
