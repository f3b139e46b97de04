/* inlines.c: exports the core's inline functions. It lies in the core's last layer, which sees them all. */
#include "support/export_inlines.h"

#include <weir/bootstrap/udp.h>
#include <weir/buffer/buf.h>
#include <weir/buffer/bytes.h>
#include <weir/buffer/composite.h>
#include <weir/buffer/file.h>
#include <weir/buffer/number.h>
#include <weir/buffer/reader.h>
#include <weir/buffer/utf8.h>
#include <weir/channel/context.h>
#include <weir/channel/descriptor.h>
#include <weir/channel/handler.h>
#include <weir/channel/message.h>
#include <weir/handler/chunked.h>
