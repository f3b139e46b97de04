/* proxy_header.h: the PROXY header's form, for its reader and its sender. Sections are those of HAProxy's
 * specification. */
#ifndef HANDLER_PROXY_HEADER_H
#define HANDLER_PROXY_HEADER_H

#include <weir/buffer/bytes.h>

#define V1_SIGNATURE "PROXY "
#define V2_SIGNATURE "\r\n\r\n\0\r\nQUIT\n"

enum { V1_MAX_BYTES = 107, V2_FIXED_BYTES = 16, V2_UNIX_PATH_BYTES = 108 };
enum { V2_LOCAL = 0x20, V2_PROXY = 0x21 };
enum { V2_UNSPECIFIED, V2_IPV4, V2_IPV6, V2_UNIX };
enum { V2_STREAM = 1, V2_DATAGRAM };
enum { TLV_CHECKSUM = 0x03, CHECKSUM_BYTES = 4 };

/* Section 2.2.3: the CRC-32C of a whole header, in which the checksum itself, at `offset`, counts as zeros.
 * Neither libc nor zlib has that polynomial, and a header is too short to be worth a table. */
static inline uint32_t proxy_header_checksum(const weir_bytes *header, size_t offset)
{
    uint32_t crc = UINT32_MAX;
    for (size_t at = 0; at < header->len; at++) {
        crc ^= at >= offset && at < offset + CHECKSUM_BYTES ? 0 : header->data[at];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
    }
    return ~crc;
}

#endif
