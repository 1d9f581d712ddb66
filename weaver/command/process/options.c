#include "weaver/command/process/options.h"

#include <getopt.h>
#include <stdlib.h>

#include "analysis/input/file.h"
#include "weaver/command/process/wildcard.h"

const char options_help[] = "Usage: weft [OPTION]... -d FOLDER INPUT...\n"
                            "       weft [OPTION]... -o JAR INPUT.jar\n"
                            "       weft [OPTION]... -o FOLDER INPUT.jar...\n"
                            "       weft [OPTION]... --check INPUT...\n"
                            "       weft [OPTION]... --explain CLASS[.METHOD] INPUT...\n"
                            "       weft [OPTION]... --state-classes SHAPES -d FOLDER\n"
                            "Weave compiled methods that throw kilim.Pausable, so that they can pause and resume.\n"
                            "An input is a class file, a folder of classes or a jar. The output may be the input.\n"
                            "\n"
                            "  -d FOLDER               write the changed and generated classes to FOLDER\n"
                            "  -o JAR                  write a complete jar; with several jars, into a folder\n"
                            "  --check                 report errors and write nothing\n"
                            "  --explain CLASS[.METHOD]\n"
                            "                          show what weaving does there, and write nothing\n"
                            "  --format FORMAT         the form of the explanation: text, json or dot\n"
                            "  --state-classes SHAPES  generate the named state classes, such as O2I,O3L\n"
                            "  --saves FILE            make the saves of the releases in FILE resume, or fail\n"
                            "  --record                add this release to that FILE\n"
                            "  -cp PATH                look up other classes here (default: $CLASSPATH)\n"
                            "  -c                      keep the inputs off the look-up path\n"
                            "  --unwoven WHAT          on a pausable call into an unwoven jar: warn, refuse or allow\n"
                            "  --unwoven-ok PATH       allow such calls into this jar or folder; repeatable\n"
                            "  -x REGEX                leave out classes whose name or path has a match; repeatable\n"
                            "  -f                      replace a file even if its bytes would be the same\n"
                            "  -j COUNT                use COUNT threads (default: up to one for each core)\n"
                            "  -q                      print no summary\n"
                            "  -v                      list each woven class\n"
                            "  --report                print the result as Java properties, for a build tool\n"
                            "  -h, --help              print this help\n"
                            "  --version               print the version\n"
                            "  @FILE                   read arguments from FILE, quoted as for javac\n"
                            "\n"
                            "Classes are looked up in the inputs, the class path, Weft's runtime, then the JDK\n"
                            "of $JAVA_HOME or $PATH. The exit status is 0 on success, 1 for errors in the input\n"
                            "or the output, and 2 for a wrong call.\n";

enum {
    OPTION_CLASS_PATH = 256,
    OPTION_CHECK,
    OPTION_EXPLAIN,
    OPTION_FORMAT,
    OPTION_RECORD,
    OPTION_REPORT,
    OPTION_SAVES,
    OPTION_STATE_CLASSES,
    OPTION_UNWOVEN,
    OPTION_UNWOVEN_OK,
    OPTION_VERSION
};
enum { OPERAND = 1, MOST_THREADS = 1024 };

static const struct option long_options[] = {
    {"cp", required_argument, NULL, OPTION_CLASS_PATH},
    {"classpath", required_argument, NULL, OPTION_CLASS_PATH},
    {"class-path", required_argument, NULL, OPTION_CLASS_PATH},
    {"check", no_argument, NULL, OPTION_CHECK},
    {"explain", required_argument, NULL, OPTION_EXPLAIN},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"record", no_argument, NULL, OPTION_RECORD},
    {"report", no_argument, NULL, OPTION_REPORT},
    {"saves", required_argument, NULL, OPTION_SAVES},
    {"state-classes", required_argument, NULL, OPTION_STATE_CLASSES},
    {"unwoven", required_argument, NULL, OPTION_UNWOVEN},
    {"unwoven-ok", required_argument, NULL, OPTION_UNWOVEN_OK},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static void add(struct job *job, argument_list *list, struct slice text)
{
    char *copy = arena_text(&job->lasting_arena, text);
    *LIST_ADD(&job->lasting_arena, *list) = copy;
}

static void add_input(struct job *job, argument_list *inputs, const char *path)
{
    file_list paths = PLATFORM_EXPANDS_WILDCARDS ? (file_list){.items = &path, .count = 1} : wildcard_expand(job, path);
    for (size_t i = 0; i < paths.count; i++)
        add(job, inputs, slice_of(paths.items[i]));
}

static void set_action(struct job *job, struct options *options, enum action action)
{
    if (options->action != ACTION_WEAVE && options->action != action)
        job_fail(job, "give only one of --check, --explain and --state-classes");
    options->action = action;
}

static unsigned parse_thread_count(struct job *job, const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end != '\0' || count < 1 || count > MOST_THREADS)
        job_fail(job, "-j takes a number from 1 to %d, not '%s'", MOST_THREADS, text);
    return (unsigned)count;
}

enum { CHOICE_COUNT = 3 };
static const char *const formats[] = {[FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_DOT] = "dot"};
static const char *const unwoven_uses[] = {
    [UNWOVEN_WARNS] = "warn", [UNWOVEN_IS_REFUSED] = "refuse", [UNWOVEN_IS_EXPECTED] = "allow"};

static unsigned parse_choice(struct job *job, const char *option, const char *const names[CHOICE_COUNT],
                             const char *text)
{
    for (unsigned i = 0; i < CHOICE_COUNT; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    job_fail(job, "--%s takes %s, %s or %s, not '%s'", option, names[0], names[1], names[2], text);
}

static void take_option(struct job *job, struct options *options, int option, const char *value)
{
    struct slice rest = slice_of(value);
    switch (option) {
    case OPERAND:
        add_input(job, &options->inputs, platform_path(&job->class_arena, value));
        break;
    case 'd':
        options->folder = platform_path(&job->lasting_arena, value);
        break;
    case 'o':
        options->jar = platform_path(&job->lasting_arena, value);
        break;
    case 'x':
        add(job, &options->exclusions, rest);
        break;
    case 'j':
        options->thread_count = parse_thread_count(job, value);
        break;
    case OPTION_CLASS_PATH:
        options->class_path = value;
        break;
    case OPTION_SAVES:
        options->saves = platform_path(&job->lasting_arena, value);
        break;
    case OPTION_CHECK:
        set_action(job, options, ACTION_CHECK);
        break;
    case OPTION_EXPLAIN:
        set_action(job, options, ACTION_EXPLAIN);
        options->explained = value;
        break;
    case OPTION_FORMAT:
        options->format = parse_choice(job, "format", formats, value);
        break;
    case OPTION_UNWOVEN:
        options->unwoven_use = parse_choice(job, "unwoven", unwoven_uses, value);
        break;
    case OPTION_UNWOVEN_OK:
        add(job, &options->unwoven_allowed, slice_of(platform_path(&job->class_arena, value)));
        break;
    case OPTION_STATE_CLASSES:
        set_action(job, options, ACTION_STATE_CLASSES);
        for (struct slice shape; text_split(&rest, ',', &shape);)
            add(job, &options->shapes, shape);
        break;
    default:
        options->quiet |= option == 'q';
        options->verbose |= option == 'v';
        options->force |= option == 'f';
        options->inputs_off_path |= option == 'c';
        options->records |= option == OPTION_RECORD;
        options->report |= option == OPTION_REPORT;
    }
}

/* An unpacked jar may lie in a folder of such a name, so one that exists is taken at its word. */
static bool names_a_new_jar(const char *path)
{
    return path_has_extension(slice_of(path), ".jar") && file_kind_at(path) == FILE_ABSENT;
}

static void check_combination(struct job *job, const struct options *options)
{
    if (options->folder && options->jar)
        job_fail(job, "give only one of -d and -o");
    if ((options->folder && !*options->folder) || (options->jar && !*options->jar))
        job_fail(job, "the name of the output is empty");
    if (options->folder && names_a_new_jar(options->folder))
        job_fail(job, "-d names a folder: use -o to write the jar '%s', or end the name with '/'", options->folder);
    if (options->format != FORMAT_TEXT && options->action != ACTION_EXPLAIN)
        job_fail(job, "--format needs --explain");
    if (options->saves && !*options->saves)
        job_fail(job, "the name of the record is empty");
    if (options->records && (!options->saves || options->action != ACTION_WEAVE))
        job_fail(job, "--record needs --saves FILE, and -d or -o");
    if (options->action == ACTION_STATE_CLASSES) {
        if (!options->folder || options->inputs.count > 0 || options->saves)
            job_fail(job, "--state-classes needs -d, and takes no input");
        return;
    }
    if (options->inputs.count == 0)
        job_fail(job, "no input: name a class file, a folder or a jar");
    if (options->action == ACTION_WEAVE && !options->folder && !options->jar)
        job_fail(job, "no output: give -d FOLDER, -o JAR or --check");
}

struct options options_parse(struct job *job, int count, char **arguments)
{
    argument_list all = argfile_expand(job, count, arguments);
    struct options options = {0};
    optind = 0; /* starts getopt afresh */
    for (;;) {
        int at = optind > 0 ? optind : 1;
        /* The "-" keeps operands in their place, and the ":" keeps getopt from printing. */
        int option = getopt_long_only((int)all.count, all.items, "-:d:o:x:j:qvfch", long_options, NULL);
        if (option == -1)
            break;
        if (option == 'h' || option == OPTION_VERSION)
            return (struct options){.action = option == 'h' ? ACTION_HELP : ACTION_VERSION, .report = options.report};
        if (option == '?' || option == ':')
            job_fail(job, option == '?' ? "unknown option '%s'" : "option '%s' needs a value", all.items[at]);
        take_option(job, &options, option, optarg ? optarg : "");
    }
    for (size_t i = (size_t)optind; i < all.count; i++) /* after "--" */
        take_option(job, &options, OPERAND, all.items[i]);
    check_combination(job, &options);
    return options;
}
