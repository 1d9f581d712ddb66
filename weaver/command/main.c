#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "weaver/command/command.h"

/* Jars are mapped, so this is how it shows when another program cuts one short. */
static void report_lost_mapping(int number)
{
    static const char message[] = "weft: error: a jar was changed, or became unreadable, while the weaver ran\n";
    (void)number;
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(EXIT_ERRORS);
}

int main(int argc, char **argv)
{
    /* libzip takes each entry's time through mktime(). In UTC that is exact, and reads no time zone file. */
    setenv("TZ", "UTC0", 1);
    /* A limit on file size then fails the write, and the run can say so and clean up. So does a closed pipe. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGBUS, report_lost_mapping);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    return (int)command_run(argc, argv, stdout, stderr);
}
