#include "weaver/command/process/console.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/unit.h"

/* Reports one error twice, after a step of progress, on a terminal. Returns what the terminal was sent. */
static const char *show_on_terminal(bool has_taken_long)
{
    static char shown[512];
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    CU_ASSERT_FATAL(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    FILE *terminal = fdopen(open(ptsname(screen), O_WRONLY | O_NOCTTY), "w");
    CU_ASSERT_PTR_NOT_NULL_FATAL(terminal);
    struct console console;
    console_open(&console, terminal, terminal);
    console.next_progress = has_taken_long ? 0 : console.next_progress + 3600;
    console_progress(&console, "weaving", 1, 3);
    for (int i = 0; i < 2; i++)
        console_report(&console, &(struct diagnostic){.place = {"A.java", 7}, .message = "bad"});
    console_close(&console);
    fputc('.', terminal);
    fflush(terminal);
    size_t size = 0;
    while (size < sizeof shown - 1 && read(screen, shown + size, 1) == 1 &&
           !(size > 0 && shown[size - 1] == '\n' && shown[size] == '.'))
        size++;
    shown[size] = '\0';
    fclose(terminal);
    close(screen);
    return shown;
}

TEST(a_terminal_gets_colour_unless_no_color_is_set)
{
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    CU_ASSERT_STRING_EQUAL(show_on_terminal(false), "\033[1mA.java:7: \033[31merror:\033[0m bad\r\n");
    setenv("NO_COLOR", "1", 1);
    CU_ASSERT_STRING_EQUAL(show_on_terminal(false), "A.java:7: error: bad\r\n");
}

TEST(a_long_run_shows_progress_and_erases_it)
{
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "1", 1);
    CU_ASSERT_STRING_EQUAL(show_on_terminal(true), "\r\033[Kweft: weaving, 1 of 3\r\033[KA.java:7: error: bad\r\n");
    setenv("TERM", "dumb", 1);
    CU_ASSERT_STRING_EQUAL(show_on_terminal(true), "A.java:7: error: bad\r\n");
}
