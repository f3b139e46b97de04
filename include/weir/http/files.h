/* files.h: serves the files under one directory, and nothing outside it, in any version of HTTP. */
#ifndef WEIR_HTTP_FILES_H
#define WEIR_HTTP_FILES_H

#include <weir/http/router.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_files weir_http_files;

typedef struct weir_http_files_options {
    size_t struct_size;
    const char *root WEIR_ZERO;
    const char *index WEIR_ZERO; /**< The file that stands for a directory, or "". Default: "index.html". */
    const char *cache_control WEIR_ZERO; /**< That field's value. Default: none. */
    bool dot_files WEIR_ZERO;            /**< Also serves names that begin with a dot. */
    /** Sends NAME.br, NAME.zst or NAME.gz in place of NAME, if the request accepts that coding and the file
     * is no older. It needs no compression library. */
    bool precompressed WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_http_files_options;
WEIR_ENDS_WITH(weir_http_files_options, reserved);
#define WEIR_HTTP_FILES(...) WEIR_OPTIONS(weir_http_files_options, __VA_ARGS__)

/**
 * Opens the root. Any number of loops may share the result. If the path comes to lead to another directory,
 * as when a deploy swaps a link, requests follow it; while it leads to none, they keep to the last.
 *
 * Ownership: free it with weir_http_files_free, which ignores NULL, once no request can reach it.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or why the root cannot be opened.
 */
int weir_http_files_new(const weir_http_files_options *options, weir_http_files **files, weir_error *error);
void weir_http_files_free(weir_http_files *files);

/**
 * A weir_http_answer, whose argument is a weir_http_files. The file's name is what the route's last, starred
 * segment matched, or else the whole path. It handles GET and HEAD, types, a range and conditional requests.
 * Opening the file blocks: for a slow disk, give the route an executor. With NULL, all is 404.
 */
int weir_http_serve_file(weir_ctx *ctx, const weir_http_request *request, void *files);

WEIR_END_DECLS
#endif
