/* file.c: counted files, read or mapped by range. */
#include "buffer/file.h"
#include "support/util.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/base/memory.h>

enum {
    NO_DESCRIPTOR = -1,
    DESCRIPTOR_LIMIT_DIVISOR = 4,
    FEW_DESCRIPTORS = 8 /* Up to here, the limit is not worth asking for. */
};

struct weir_file {
    atomic_size_t references;
    atomic_int fd; /* Or NO_DESCRIPTOR, once it has been spared. */
    uint64_t size;
    /* What tells it from another file that has since taken its name. An inode's number alone is soon reused.
     */
    dev_t device;
    ino_t inode;
    struct timespec modified;
    int (*reopen)(void *arg);
    void (*release)(void *arg);
    void *arg;
};

/* Of all the files in the process. */
static atomic_size_t descriptors_held;

struct mapping {
    void *start;
    size_t len;
};

static int adopt(int fd, weir_file **file)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return -errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? -EISDIR : WEIR_EINVAL;
    weir_file *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    *made = (weir_file){.references = 1,
                        .fd = fd,
                        .size = (uint64_t)status.st_size,
                        .device = status.st_dev,
                        .inode = status.st_ino,
                        .modified = status.st_mtim};
    descriptors_held++;
    *file = made;
    return 0;
}

static const char *explain(int err)
{
    return err == WEIR_EINVAL ? ", which is not a regular file" : "";
}

int weir_file_adopt(int fd, weir_file **file, weir_error *error)
{
    int err = adopt(fd, file);
    return err ? weir_error_set(error, err, "adopt descriptor %d%s", fd, explain(err)) : 0;
}

int weir_file_open(const char *path, weir_file **file, weir_error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (fd < 0)
        return weir_error_set(error, -errno, "open %s", path);
    int err = adopt(fd, file);
    if (!err)
        return 0;
    close(fd);
    return weir_error_set(error, err, "open %s%s", path, explain(err));
}

weir_file *weir_file_retain(weir_file *file)
{
    if (file)
        atomic_fetch_add_explicit(&file->references, 1, memory_order_relaxed);
    return file;
}

static void close_descriptor(weir_file *file)
{
    int fd = atomic_exchange(&file->fd, NO_DESCRIPTOR);
    if (fd != NO_DESCRIPTOR) {
        close(fd);
        descriptors_held--;
    }
}

/* Inlined, its calls to ThreadSanitizer would cost the end of every write some registers. */
NOINLINE void weir_file_release(weir_file *file)
{
    if (!file || atomic_fetch_sub_explicit(&file->references, 1, memory_order_acq_rel) != 1)
        return;
    close_descriptor(file);
    if (file->release)
        file->release(file->arg);
    weir_free(file);
}

bool weir_file_spare_descriptor(weir_file *file, int (*reopen)(void *arg), void (*release)(void *arg),
                                void *arg)
{
    struct rlimit limit;
    if (!reopen || file->reopen || descriptors_held <= FEW_DESCRIPTORS ||
        getrlimit(RLIMIT_NOFILE, &limit) != 0 ||
        descriptors_held <= limit.rlim_cur / DESCRIPTOR_LIMIT_DIVISOR)
        return false;
    file->reopen = reopen;
    file->release = release;
    file->arg = arg;
    close_descriptor(file);
    return true;
}

static bool is_same_file(const weir_file *file, int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_dev == file->device && status.st_ino == file->inode &&
           status.st_mtim.tv_sec == file->modified.tv_sec && status.st_mtim.tv_nsec == file->modified.tv_nsec;
}

int file_borrow_fd(const weir_file *file)
{
    int fd = file->fd;
    if (fd != NO_DESCRIPTOR)
        return fd;
    fd = file->reopen(file->arg);
    if (fd < 0 || is_same_file(file, fd))
        return fd == WEIR_ENOENT ? WEIR_ETRUNCATED : fd;
    close(fd);
    return WEIR_ETRUNCATED;
}

void file_return_fd(const weir_file *file, int fd)
{
    if (fd >= 0 && fd != file->fd)
        close(fd);
}

int weir_file_fd(const weir_file *file)
{
    int fd = file_borrow_fd(file), held = NO_DESCRIPTOR;
    if (fd < 0)
        return fd;
    if (atomic_compare_exchange_strong(&((weir_file *)(uintptr_t)file)->fd, &held, fd))
        descriptors_held++;
    file_return_fd(file, fd);
    return file->fd;
}

uint64_t weir_file_size(const weir_file *file)
{
    return file->size;
}

static int read_exactly(int fd, uint8_t *to, size_t len, uint64_t offset)
{
    for (size_t done = 0; done < len;) {
        ssize_t got = pread(fd, to + done, len - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return got == 0 ? WEIR_ETRUNCATED : -errno;
    }
    return 0;
}

int weir_file_range_read(weir_file_range *range, size_t max_len, weir_buf *buf)
{
    size_t len = (size_t)MIN(range->len, max_len);
    if (len == 0)
        return 0;
    uint8_t *room;
    int err = weir_buf_reserve(buf, len, &room);
    if (err)
        return err;
    int fd = file_borrow_fd(range->file);
    err = fd < 0 ? fd : read_exactly(fd, room, len, range->offset);
    file_return_fd(range->file, fd);
    if (err)
        return err;
    weir_buf_commit(buf, len);
    range->offset += len;
    range->len -= len;
    return 0;
}

static void unmap(void *arg)
{
    struct mapping *mapping = arg;
    munmap(mapping->start, mapping->len);
    weir_free(mapping);
}

static int map(int fd, const weir_file_range *range, weir_bytes *bytes)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return -errno;
    if (range->offset > (uint64_t)status.st_size || range->len > (uint64_t)status.st_size - range->offset)
        return WEIR_ETRUNCATED;
    if (range->len == 0) {
        *bytes = weir_bytes_of("", 0);
        return 0;
    }
    struct mapping *mapping = weir_malloc(sizeof *mapping);
    if (!mapping)
        return WEIR_ENOMEM;
    size_t lead = range->offset % (uint64_t)sysconf(_SC_PAGESIZE);
    mapping->len = lead + range->len;
    mapping->start = mmap(NULL, mapping->len, PROT_READ, MAP_SHARED, fd, (off_t)(range->offset - lead));
    if (mapping->start == MAP_FAILED) {
        int err = -errno;
        weir_free(mapping);
        return err;
    }
    weir_block *block = weir_block_wrap((uint8_t *)mapping->start + lead, range->len, unmap, mapping);
    if (!block) {
        unmap(mapping);
        return WEIR_ENOMEM;
    }
    *bytes = weir_bytes_of_block(block);
    return 0;
}

int weir_file_range_map(const weir_file_range *range, weir_bytes *bytes, weir_error *error)
{
    int fd = file_borrow_fd(range->file), err = fd < 0 ? fd : map(fd, range, bytes);
    file_return_fd(range->file, fd);
    return err ? weir_error_set(error, err, "map %" PRIu64 " bytes of a file, from offset %" PRIu64,
                                range->len, range->offset)
               : 0;
}
