/* form.h: what the two encodings of a form share. Their calls return 0, or an error that is in `error`. */
#ifndef HTTP_FORM_H
#define HTTP_FORM_H

#include "http/message/text.h"

#include <weir/buffer/buf.h>
#include <weir/http/form.h>

/* RFC 2046 allows 70, and some clients take more. */
enum { MAX_BOUNDARY_BYTES = 200 };

struct multipart {
    enum multipart_place {
        IN_CONTENT, /* Of a part, or before the first. */
        AFTER_BOUNDARY,
        AFTER_DASH,
        IN_PADDING,
        AFTER_CR,
        IN_HEAD,
        AFTER_LAST_BOUNDARY,
        IN_EPILOGUE
    } place;
    uint8_t text[sizeof "\r\n--" + MAX_BOUNDARY_BYTES]; /* The delimiter, and then a dash. */
    weir_bytes delimiter;                               /* In `text`, from its CR or from its LF. */
    size_t matched;                                     /* How much of it the input so far ends with. */
    size_t lent;       /* How much of that is the line ending before the content, and so no part of it. */
    size_t line_start; /* In `head`. */
    weir_buf head;
};

struct urlencoded {
    bool has_begun;     /* The present pair is not empty. */
    uint8_t digits_due; /* Of an escape. */
    uint8_t escape_so_far;
};

struct weir_http_form {
    weir_http_form_options options;
    weir_http_form_part part;
    weir_buf name, file_name;
    uint64_t body_bytes, parts;
    bool is_multipart, in_part;
    struct multipart multipart;
    struct urlencoded urlencoded;
    weir_error error;
};

/* form.c */
int form_fail(weir_http_form *form, int code, const char *fault);
int form_check_head_size(weir_http_form *form, size_t len);
int form_begin_part(weir_http_form *form); /* With `name` and `file_name`. */
int form_take_content(weir_http_form *form, weir_bytes content);
int form_end_part(weir_http_form *form);

/* multipart.c */
int multipart_start(weir_http_form *form, weir_bytes parameters);
int multipart_read(weir_http_form *form, weir_bytes input);
int multipart_end(weir_http_form *form);

/* part_head.c: reads header lines that are unfolded, and each end in LF. */
int multipart_read_head(weir_http_form *form, weir_bytes head);

/* urlencoded.c */
int urlencoded_read(weir_http_form *form, weir_bytes input);
int urlencoded_end(weir_http_form *form);

#endif
