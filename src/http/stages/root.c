/* root.c: keeps a root directory open, follows a deploy that replaces it, and opens names beneath it. */
#include "http/stages/root.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <weir/base/error.h>
#include <weir/base/memory.h>

enum {
    DIRECTORY_FLAGS = O_PATH | O_DIRECTORY | O_CLOEXEC,
    FILE_FLAGS = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY,
    MAX_LINKS = 40, /* as in the kernel */
    MAX_STEPS = 8192,
};

struct http_directory {
    atomic_size_t references;
    int fd;
    struct stat status;
};

struct http_root {
    pthread_mutex_t lock;
    struct http_directory *directory;
    struct stat top; /* "/", as it was when `path` was given */
    char path[];     /* absolute, so that chdir does not change its meaning; or empty, if that is unknown */
};

/* Returns NULL, with errno set, on failure. */
static struct http_directory *directory_new(const char *path)
{
    struct http_directory found = {1, open(path, DIRECTORY_FLAGS)};
    if (found.fd < 0)
        return NULL;
    struct http_directory *directory = weir_malloc(sizeof *directory);
    if (!directory) {
        close(found.fd);
        errno = ENOMEM;
        return NULL;
    }
    fstat(found.fd, &found.status);
    *directory = found;
    return directory;
}

void http_directory_retain(struct http_directory *directory)
{
    atomic_fetch_add_explicit(&directory->references, 1, memory_order_relaxed);
}

void http_directory_release(struct http_directory *directory)
{
    if (atomic_fetch_sub_explicit(&directory->references, 1, memory_order_acq_rel) != 1)
        return;
    close(directory->fd);
    weir_free(directory);
}

int http_root_new(const char *path, struct http_root **made)
{
    char base[PATH_MAX] = "";
    bool is_known = *path == '/' || (getcwd(base, sizeof base) && *base == '/');
    size_t size = is_known ? strlen(base) + strlen(path) + sizeof "/" : 1;
    struct http_directory *directory = directory_new(path);
    if (!directory)
        return -errno;
    struct http_root *root = weir_calloc(1, sizeof *root + size);
    if (!root) {
        http_directory_release(directory);
        return WEIR_ENOMEM;
    }
    root->directory = directory;
    pthread_mutex_init(&root->lock, NULL);
    if (is_known && stat("/", &root->top) == 0)
        snprintf(root->path, size, "%s/%s", base, path);
    *made = root;
    return 0;
}

void http_root_free(struct http_root *root)
{
    if (!root)
        return;
    http_directory_release(root->directory);
    pthread_mutex_destroy(&root->lock);
    weir_free(root);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static void follow_deploy(struct http_root *root)
{
    /* After chroot, the path names something that was never meant to be served. */
    struct stat top;
    if (stat("/", &top) < 0 || !is_same_file(&top, &root->top))
        return;
    struct http_directory *fresh = directory_new(root->path);
    if (!fresh)
        return;
    http_directory_release(root->directory);
    root->directory = fresh;
}

struct http_directory *http_root_directory(struct http_root *root)
{
    struct stat now;
    bool leads_to_one = stat(root->path, &now) == 0 && S_ISDIR(now.st_mode);
    pthread_mutex_lock(&root->lock);
    if (leads_to_one && !is_same_file(&now, &root->directory->status))
        follow_deploy(root);
    struct http_directory *directory = root->directory;
    http_directory_retain(directory);
    pthread_mutex_unlock(&root->lock);
    return directory;
}

/* What openat2 does with RESOLVE_BENEATH, one segment at a time. The kernel is never given a link to follow,
 * or
 * "..": a link's text takes the place of its name, and ".." starts again from the root with a shorter path.
 * So whatever is renamed meanwhile, each step can only lead down. */
struct walk {
    int root, directory;     /* the second is the first, or is the walk's to close */
    char behind[PATH_MAX];   /* from the root to `directory`; each segment ends with a slash */
    char path[2 * PATH_MAX]; /* what is ahead ends where this does, so that more can be put in front */
    char *ahead;
    unsigned links;
};

static void move_to(struct walk *walk, int directory)
{
    if (walk->directory != walk->root)
        close(walk->directory);
    walk->directory = directory;
}

static int put_ahead(struct walk *walk, const char *text, size_t len)
{
    if (len > (size_t)(walk->ahead - walk->path))
        return -ENAMETOOLONG;
    walk->ahead -= len;
    memcpy(walk->ahead, text, len);
    return 0;
}

static int go_up(struct walk *walk)
{
    size_t len = strlen(walk->behind);
    if (len == 0)
        return -EXDEV;
    const char *slash = memrchr(walk->behind, '/', len - 1);
    int err = put_ahead(walk, walk->behind, slash ? (size_t)(slash - walk->behind) : 0);
    *walk->behind = '\0';
    move_to(walk, walk->root);
    return err;
}

static int follow_link(struct walk *walk, const char *name, int open_error)
{
    char target[PATH_MAX];
    ssize_t len = readlinkat(walk->directory, name, target, sizeof target);
    /* If it is no link now, but was when it was opened, it is being replaced. */
    if (len < 0)
        return open_error == -ELOOP ? put_ahead(walk, name, strlen(name)) : open_error;
    if (++walk->links > MAX_LINKS)
        return -ELOOP;
    if (len == sizeof target)
        return -ENAMETOOLONG;
    return len == 0 || *target == '/' ? -EXDEV : put_ahead(walk, target, (size_t)len);
}

/* Takes the next segment. Returns an error, or 0, and sets `*file` once the walk has arrived. */
static int step(struct walk *walk, int *file)
{
    char name[NAME_MAX + 1] = ".";
    walk->ahead += strspn(walk->ahead, "/");
    size_t len = strcspn(walk->ahead, "/");
    if (len > NAME_MAX)
        return -ENAMETOOLONG;
    memcpy(name, walk->ahead, len);
    walk->ahead += len;
    bool is_last = !*walk->ahead;
    if (strcmp(name, "..") == 0)
        return go_up(walk);
    if (strcmp(name, ".") == 0 && !is_last)
        return 0;

    int fd = openat(walk->directory, name, O_NOFOLLOW | (is_last ? FILE_FLAGS : DIRECTORY_FLAGS));
    if (fd < 0)
        return errno == ELOOP || errno == ENOTDIR ? follow_link(walk, name, -errno) : -errno;
    if (is_last) {
        *file = fd;
        return 0;
    }
    move_to(walk, fd);
    size_t used = strlen(walk->behind), room = sizeof walk->behind - used;
    return (size_t)snprintf(walk->behind + used, room, "%s/", name) < room ? 0 : -ENAMETOOLONG;
}

static int open_by_walking(int root, const char *name)
{
    int file = -1;
    struct walk walk = {.root = root, .directory = root};
    walk.ahead = walk.path + sizeof walk.path - 1;
    int err = strlen(name) < PATH_MAX ? put_ahead(&walk, name, strlen(name)) : -ENAMETOOLONG;
    if (*name == '/')
        err = -EXDEV;
    for (unsigned steps = 0; !err && file < 0; steps++)
        err = steps < MAX_STEPS ? step(&walk, &file) : -ELOOP;
    move_to(&walk, root);
    return err ? err : file;
}

int http_directory_open(const struct http_directory *directory, const char *name, struct stat *status)
{
    struct open_how how = {.flags = FILE_FLAGS, .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    int fd = (int)syscall(SYS_openat2, directory->fd, *name ? name : ".", &how, sizeof how);
    if (fd < 0)
        fd = -errno;
    /* systemd's RestrictSUIDSGID refuses openat2 with ENOSYS, and older containers do so with EPERM. EAGAIN
     * says that something was renamed, anywhere in the system, while a link's ".." was being followed. */
    if (fd == -ENOSYS || fd == -EPERM || fd == -EAGAIN)
        fd = open_by_walking(directory->fd, name);
    if (fd < 0 || fstat(fd, status) == 0)
        return fd;
    close(fd);
    return -EIO;
}
