/* Runs the tests that the suite's file has registered. */
#include "tests/unit/unit.h"

#include <CUnit/Basic.h>
#include <stdio.h>

void unit_register(const char *name, CU_TestFunc test)
{
    static CU_pSuite suite;
    if (!suite) {
        CU_set_error_action(CUEA_ABORT);
        CU_initialize_registry();
        suite = CU_add_suite("suite", NULL, NULL);
    }
    CU_add_test(suite, name, test);
}

int main(void)
{
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    unsigned run = CU_get_number_of_tests_run(), failed = CU_get_number_of_tests_failed();
    CU_cleanup_registry();
    printf("%u passed, %u failed\n", run - failed, failed);
    return run == 0 || failed > 0;
}
