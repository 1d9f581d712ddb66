/* A CUnit suite is one file in this folder, linked with main.c and the project's libraries:
 *
 *     #include "tests/unit/unit.h"
 *
 *     TEST(an_empty_slice_equals_itself)
 *     {
 *         CU_ASSERT(...);
 *     }
 */
#ifndef WEFT_TESTS_UNIT_UNIT_H
#define WEFT_TESTS_UNIT_UNIT_H

#include <CUnit/CUnit.h>

void unit_register(const char *name, CU_TestFunc test);

#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void register_##name(void)                                                     \
    {                                                                                                                  \
        unit_register(#name, name);                                                                                    \
    }                                                                                                                  \
    static void name(void)

#endif
