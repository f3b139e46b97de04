/* root.h: a directory, and the opening of names beneath it such that no link or rename leads out. Any thread.
 */
#ifndef HTTP_STAGES_ROOT_H
#define HTTP_STAGES_ROOT_H

#include <sys/stat.h>

/* A root is a path. A directory is what that led to at one time, and is counted. */
struct http_root;
struct http_directory;

/* Returns 0, WEIR_ENOMEM, or why `path` cannot be opened. http_root_free ignores NULL. */
int http_root_new(const char *path, struct http_root **root);
void http_root_free(struct http_root *root);

/* Retains the directory to which the root's path leads now, or else the last to which it led. */
struct http_directory *http_root_directory(struct http_root *root);
void http_directory_retain(struct http_directory *directory);
void http_directory_release(struct http_directory *directory);

/* Opens `name` for reading. Returns a descriptor or an error. It does not block on a pipe. */
int http_directory_open(const struct http_directory *directory, const char *name, struct stat *status);

#endif
