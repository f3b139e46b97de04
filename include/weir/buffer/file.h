/* file.h: open files, and ranges of them to send, read or map. Every call works on any thread. */
#ifndef WEIR_BUFFER_FILE_H
#define WEIR_BUFFER_FILE_H

#include <weir/buffer/buf.h>

WEIR_BEGIN_DECLS

typedef struct weir_file weir_file;

/** Part of a file. It borrows `file`. */
typedef struct weir_file_range {
    weir_file *file;
    uint64_t offset, len;
} weir_file_range;

/**
 * Opens a regular file for reading.
 *
 * Ownership: release `*file`.
 * Returns:   0, the system's code, -EISDIR, WEIR_EINVAL for a pipe, socket or device, or WEIR_ENOMEM.
 */
int weir_file_open(const char *path, weir_file **file, weir_error *error);

/** As weir_file_open, for an open descriptor. Ownership: on success, the last release closes `fd`. */
int weir_file_adopt(int fd, weir_file **file, weir_error *error);

/** Count references. Both do nothing to NULL. */
weir_file *weir_file_retain(weir_file *file);
void weir_file_release(weir_file *file);

/**
 * Lets a file that may wait long for a slow peer do without a descriptor. If files hold over a quarter of the
 * process's limit already, its descriptor is closed now, and each read or send calls `reopen(arg)`, on its
 * own thread, for a new descriptor or an error. If the file has been replaced or changed by then, the read or
 * send fails with WEIR_ETRUNCATED.
 *
 * Ownership: `release(arg)`, unless NULL, runs inside the last release. Call this once, before any other use.
 * Returns:   whether the descriptor was closed. If not, `reopen` and `release` never run.
 */
bool weir_file_spare_descriptor(weir_file *file, int (*reopen)(void *arg), void (*release)(void *arg),
                                void *arg);

/**
 * The descriptor, borrowed. weir never uses or moves its position. A file that has spared its descriptor
 * opens one for good, and gives an error if it cannot.
 */
int weir_file_fd(const weir_file *file);

/** The size when the file was opened. */
uint64_t weir_file_size(const weir_file *file);

/** The range that covers all of `file`. */
WEIR_STATIC inline weir_file_range weir_file_whole(weir_file *file)
{
    weir_file_range range = {file, 0, weir_file_size(file)};
    return range;
}

/**
 * Appends the first `max_len` bytes of `range`, or all if it is shorter, to `buf`, and advances the range
 * past them. It blocks while the disk works.
 *
 * Returns: 0, WEIR_ETRUNCATED if the file ends before those bytes do, the system's code, or one of buf.h.
 */
int weir_file_range_read(weir_file_range *range, size_t max_len, weir_buf *buf);

/**
 * Maps `range` into memory, read-only. The file must not change while it is mapped: if it is truncated,
 * touching the lost part raises SIGBUS. For a file that may change, send or read the range instead.
 *
 * Ownership: release `*bytes`. They do not need the file to stay open.
 * Returns:   0, WEIR_ETRUNCATED if the file ends before the range does, the system's code, or WEIR_ENOMEM.
 */
int weir_file_range_map(const weir_file_range *range, weir_bytes *bytes, weir_error *error);

WEIR_END_DECLS
#endif
