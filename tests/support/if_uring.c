/* if_uring.c: runs its arguments as a command, or reports a skipped test where io_uring cannot be used. */
#include <stdio.h>
#include <unistd.h>

#define EXIT_SKIPPED 77

#ifdef WEIR_WITH_URING
#include <liburing.h>
#include <sys/syscall.h>

static const char *obstacle(void)
{
    struct io_uring_params params = {.flags = IORING_SETUP_COOP_TASKRUN}; /* Linux 5.19 */
    int ring = (int)syscall(SYS_io_uring_setup, 2, &params);
    if (ring < 0)
        return "this kernel is too old for the io_uring transport, or a sandbox forbids it";
    close(ring);
    return NULL;
}
#else
static const char *obstacle(void)
{
    return "the io_uring transport was not built";
}
#endif

int main(int argc, char **argv)
{
    const char *reason = obstacle();
    if (reason) {
        printf("skipped: %s\n", reason);
        return EXIT_SKIPPED;
    }
    if (argc > 1)
        execvp(argv[1], argv + 1);
    perror("if_uring: cannot run the test");
    return 1;
}
