/* file.h: the descriptor of a file, for the length of one system call. */
#ifndef BUFFER_FILE_H
#define BUFFER_FILE_H

#include <weir/buffer/file.h>

/* Returns a descriptor, to be given to file_return_fd; or an error, if the file could not be opened again. */
int file_borrow_fd(const weir_file *file);
void file_return_fd(const weir_file *file, int fd);

#endif
