/* scratch_file.h: files with known contents, which vanish when they are released. */
#ifndef TESTS_BUFFER_SCRATCH_FILE_H
#define TESTS_BUFFER_SCRATCH_FILE_H

#include "support/test.h"

#include <sys/mman.h>
#include <unistd.h>
#include <weir/buffer/file.h>

/* Its descriptor is writable, so a test may truncate it. */
static inline weir_file *scratch_file(const void *data, size_t len)
{
    weir_file *file;
    int fd = memfd_create("scratch", MFD_CLOEXEC);
    assert_int_equal(write(fd, data, len), len);
    assert_int_equal(weir_file_adopt(fd, &file, NULL), 0);
    return file;
}

#endif
