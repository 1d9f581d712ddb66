#include <signal.h>
#include <stdlib.h>

#include "weaver/command/command.h"

int main(int argc, char **argv)
{
    /* libzip takes each entry's time through mktime(). In UTC that is exact, and reads no time zone file. */
    setenv("TZ", "UTC0", 1);
    /* A limit on file size then fails the write, and the run can say so and clean up. So does a closed pipe. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    return (int)command_run(argc, argv, stdout, stderr);
}
