/* file.c: counted files, read or mapped by range. */
#include "support/util.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/buffer/file.h>

struct weir_file {
    atomic_size_t references;
    int fd;
    uint64_t size;
};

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
    *made = (weir_file){.references = 1, .fd = fd, .size = (uint64_t)status.st_size};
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

void weir_file_release(weir_file *file)
{
    if (!file || atomic_fetch_sub_explicit(&file->references, 1, memory_order_acq_rel) != 1)
        return;
    close(file->fd);
    weir_free(file);
}

int weir_file_fd(const weir_file *file)
{
    return file->fd;
}

uint64_t weir_file_size(const weir_file *file)
{
    return file->size;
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
    for (size_t done = 0; done < len;) {
        ssize_t got = pread(range->file->fd, room + done, len - done, (off_t)(range->offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return got == 0 ? WEIR_ETRUNCATED : -errno;
    }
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

static int map(const weir_file_range *range, weir_bytes *bytes)
{
    struct stat status;
    if (fstat(range->file->fd, &status) != 0)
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
    mapping->start =
        mmap(NULL, mapping->len, PROT_READ, MAP_SHARED, range->file->fd, (off_t)(range->offset - lead));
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
    int err = map(range, bytes);
    return err ? weir_error_set(error, err, "map %" PRIu64 " bytes of a file, from offset %" PRIu64,
                                range->len, range->offset)
               : 0;
}
