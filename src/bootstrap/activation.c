/* activation.c: reads the variables of systemd's socket activation, as sd_listen_fds(3) describes them. */
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <weir/bootstrap/activation.h>

enum { FIRST_PASSED_FD = 3 };

static int read_number(const char *variable, long *number, weir_error *error)
{
    const char *text = getenv(variable);
    if (!text)
        return weir_error_set(error, WEIR_ENOENT, "find a passed socket: %s is not set", variable);
    char *end;
    *number = strtol(text, &end, 10);
    if (end == text || *end || *number < 0 || *number > INT_MAX - FIRST_PASSED_FD)
        return weir_error_set(error, WEIR_EINVAL, "%s is \"%s\", and must be a number", variable, text);
    return 0;
}

/* The position of the wanted name in a list such as "http:admin:http", or SIZE_MAX. */
static size_t position_of(const char *names, const char *name, size_t index)
{
    for (size_t position = 0; names; position++) {
        size_t len = strcspn(names, ":");
        if (len == strlen(name) && memcmp(names, name, len) == 0 && index-- == 0)
            return position;
        names = names[len] ? names + len + 1 : NULL;
    }
    return SIZE_MAX;
}

int weir_activation_fd(const char *name, size_t index, int *fd, weir_error *error)
{
    long pid = 0, count = 0;
    int err = read_number("LISTEN_PID", &pid, error);
    if (err)
        return err;
    if (pid != getpid())
        return weir_error_set(error, WEIR_ENOENT, "find a passed socket: they are meant for process %ld",
                              pid);
    err = read_number("LISTEN_FDS", &count, error);
    if (err)
        return err;

    size_t position = name ? position_of(getenv("LISTEN_FDNAMES"), name, index) : index;
    if (position >= (size_t)count && name)
        return weir_error_set(error, WEIR_ENOENT, "find passed socket %zu called \"%s\"", index, name);
    if (position >= (size_t)count)
        return weir_error_set(error, WEIR_ENOENT, "find passed socket %zu among %ld", index, count);
    int found = FIRST_PASSED_FD + (int)position;
    if (fcntl(found, F_SETFD, FD_CLOEXEC) != 0)
        return weir_error_set(error, -errno, "use passed descriptor %d", found);
    *fd = found;
    return 0;
}
