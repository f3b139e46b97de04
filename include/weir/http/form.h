/* form.h: reads a body of multipart/form-data (RFC 7578) or application/x-www-form-urlencoded as it arrives,
 * in memory that does not grow with its size.
 *
 * Thread: any, one at a time for each form. */
#ifndef WEIR_HTTP_FORM_H
#define WEIR_HTTP_FORM_H

#include <weir/http/message.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_form weir_http_form;

/** One field or file. Its texts are decoded, hold no NUL, and last until its `end` hook has returned. Only
 * weir makes one, and later releases may add fields at the end. */
typedef struct weir_http_form_part {
    weir_bytes name;
    weir_bytes file_name;    /**< As the client gave it, slashes and all: never use it as a path. */
    weir_bytes content_type; /**< Empty if it has none. */
    uint64_t size;           /**< The bytes so far, with those that `data` is being given. */
    bool is_file;            /**< It has a file name, which is empty if the user chose none. */
} weir_http_form_part;

/** Each hook may be NULL. One that fails stops the form with its error. None may free the form. */
typedef struct weir_http_form_options {
    size_t struct_size;
    int (*begin)(void *arg, const weir_http_form_part *part) WEIR_ZERO;
    /** Gets the content, decoded and borrowed, in pieces that are never empty. */
    int (*data)(void *arg, const weir_http_form_part *part, const weir_bytes *piece) WEIR_ZERO;
    /** Comes only for a part that is whole. */
    int (*end)(void *arg, const weir_http_form_part *part) WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t max_body_bytes WEIR_ZERO; /**< Default: 1 GiB. */
    uint64_t max_part_bytes WEIR_ZERO; /**< Default: only that limit. */
    uint64_t max_parts WEIR_ZERO;      /**< Default: 10,000. */
    size_t max_head_bytes WEIR_ZERO;   /**< A part's header lines, or its name. Default: 16 KiB. */
} weir_http_form_options;
WEIR_ENDS_WITH(weir_http_form_options, max_head_bytes);
#define WEIR_HTTP_FORM(...) WEIR_OPTIONS(weir_http_form_options, __VA_ARGS__)

/* The next three return 0, a hook's error, WEIR_ENOMEM, or one of these, in words:
 *   WEIR_ENOTSUP     the body is no form, or has a coding (415).
 *   WEIR_ETOOLONG    it is past a limit (413).
 *   WEIR_EPROTO      it is malformed (400).
 *   WEIR_ETRUNCATED  it ends too soon (400).
 * A form that has failed calls no more hooks, and gives the same error again. */

/** Ownership: free it with weir_http_form_free, which ignores NULL. Returns also: WEIR_EINVAL. */
int weir_http_form_new(const weir_http_request *request, const weir_http_form_options *options,
                       weir_http_form **form, weir_error *error);

/** Takes the next piece of the body, or all of it, and runs the hooks. */
int weir_http_form_read(weir_http_form *form, const weir_bytes *piece, weir_error *error);

/** Takes the end of the body. Only if this succeeds was the form whole. */
int weir_http_form_end(weir_http_form *form, weir_error *error);

void weir_http_form_free(weir_http_form *form);

/** The memory that it holds, which a client can raise with long names. Give this to weir_ctx_set_memory. */
size_t weir_http_form_memory_bytes(const weir_http_form *form);

/**
 * Answers with the status and the words of one of those four errors, or else with 500. It asks for the rest
 * of the body not to be sent.
 *
 * Thread:  that of the handler's hooks.
 * Returns: as weir_http_respond.
 */
int weir_http_form_refuse(weir_ctx *ctx, const weir_error *error);

WEIR_END_DECLS
#endif
