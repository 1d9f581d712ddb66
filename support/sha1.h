/* SHA-1 (FIPS 180-4). Java serialization derives a class's version from it; nothing here relies on it for security. */
#ifndef WEFT_SUPPORT_SHA1_H
#define WEFT_SUPPORT_SHA1_H

#include "support/slice.h"

enum { SHA1_SIZE = 20 };

void sha1(struct slice message, uint8_t digest[SHA1_SIZE]);

#endif
