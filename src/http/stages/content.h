/* content.h: what the compressor and the decompressor share. */
#ifndef HTTP_CONTENT_H
#define HTTP_CONTENT_H

#include "http/handlers.h"
#include "http/message/rules.h"
#include "support/zstream.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/fairness.h>
#include <weir/http/content.h>
#include <weir/http/edit.h>

enum { HTTP_ZLIB_PIECE_BYTES = 16 << 10, HTTP_GZIP_WINDOW = MAX_WBITS + 16 };

#endif
