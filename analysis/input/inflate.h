/* Inflates data whose size is known. */
#ifndef WEFT_ANALYSIS_INPUT_INFLATE_H
#define WEFT_ANALYSIS_INPUT_INFLATE_H

#include <libdeflate.h>

#include "support/job.h"

/* libdeflate_deflate_decompress() or libdeflate_zlib_decompress(). */
typedef enum libdeflate_result inflate_format(struct libdeflate_decompressor *inflater, const void *data,
                                              size_t data_size, void *out, size_t size, size_t *actual_size);

/* Replaces `bytes` with exactly `size` inflated ones, in the job's class arena. False if the data is corrupt. */
bool inflate_bytes(struct job *job, inflate_format *format, size_t size, struct slice *bytes);

#endif
