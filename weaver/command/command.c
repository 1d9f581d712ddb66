#include "weaver/command/command.h"

#include "weaver/command/explain.h"
#include "weaver/command/passes.h"
#include "weaver/command/properties.h"
#include "weaver/command/results.h"
#include "weaver/command/saves.h"

struct call {
    struct run *run;
    int count;
    char **arguments;
    enum exit_status failure; /* what it would mean to unwind now */
};

/* The folder of -d is locked before the inputs are listed, because it may be one of them. */
static void open_output(struct job *job, struct run *run)
{
    const struct options *options = &run->options;
    if (options->action == ACTION_CHECK || options->action == ACTION_EXPLAIN) {
        if (options->folder && platform_status(options->folder, &run->staging.status) == 0)
            run->inputs.output_folder = &run->staging.status;
    } else if (options->jar) {
        staging_open(job, &run->staging, run->jar_target.folder, false);
    } else {
        staging_open(job, &run->staging, options->folder, true);
        run->inputs.output_folder = &run->staging.status;
    }
}

static void weave(struct job *job, struct run *run)
{
    open_output(job, run);
    inputs_list(job, &run->inputs);
    passes_start_workers(job, run);
    passes_read_classes(job, run);
    inputs_index(job, &run->inputs);
    lookup_open(job, &run->lookup, &run->inputs, &run->options, run->program, &run->console);
    run_flush(run);
    if (run->options.action == ACTION_EXPLAIN) {
        explain_run(job, run);
        return;
    }
    saves_open(job, run);
    passes_generate_state_classes(run);
    passes_weave_classes(job, run);
    saves_check_rest(job, run);
    if (run->console.error_count > 0)
        return;
    saves_stage(job, run);
    if (run->staging.folder)
        results_write(job, run);
    saves_commit(job, run);
    results_summarise(job, run);
}

static void answer_call(struct job *job, void *context)
{
    struct call *call = context;
    struct run *run = call->run;
    call->failure = EXIT_WRONG_CALL;
    run->options = options_parse(job, call->count, call->arguments);
    if (run->options.report)
        run->console.out = run->console.err;
    if (run->options.action == ACTION_HELP || run->options.action == ACTION_VERSION) {
        fputs(run->options.action == ACTION_HELP ? options_help : "weft " PACKAGE_VERSION "\n", run->console.out);
        return;
    }
    exclusions_compile(job, &run->exclusions, run->options.exclusions);
    run->console.has_progress &= !run->options.quiet;

    call->failure = EXIT_ERRORS;
    run->inputs.exclusions = &run->exclusions;
    run->inputs.output_path = run->options.folder;
    run->inputs.skipped_prefix = STAGING_PREFIX;
    run->inputs.unwoven_use = run->options.unwoven_use;
    run->inputs.to_jars = run->options.jar != NULL;
    inputs_open(job, &run->inputs, run->options.inputs, &run->console, run->options.thread_count);

    call->failure = EXIT_WRONG_CALL;
    if (run->options.jar)
        run->jar_target = jar_output_target(job, &run->inputs, run->options.jar);

    call->failure = EXIT_ERRORS;
    weave(job, run);
}

/* Freeing libzip's entries one by one takes a third as long as opening the jars, so only a leak checker waits for it.
 */
static void release_memory(struct run *run)
{
    passes_release_workers(run);
    lookup_close(&run->lookup);
    inputs_release(&run->inputs);
    exclusions_release(&run->exclusions);
    job_release(&run->job);
}

enum exit_status command_run(int count, char **arguments, FILE *out, FILE *err)
{
    struct run run = {.program = count > 0 ? arguments[0] : ""};
    struct call call = {.run = &run, .count = count, .arguments = arguments};
    job_init(&run.job);
    console_open(&run.console, out, err);
    bool is_wrong_call =
        !job_try(&run.job, answer_call, &call) && call.failure == EXIT_WRONG_CALL && !run.job.out_of_memory.message;
    run_flush(&run);
    if (is_wrong_call)
        console_report(&run.console,
                       &(struct diagnostic){.severity = SEVERITY_HELP, .message = "'weft --help' lists the options"});
    if (run.options.report)
        properties_print(out, &run);
    if (fflush(out) != 0 || ferror(out))
        console_report(&run.console, &(struct diagnostic){.message = "cannot write to the standard output"});
    enum exit_status status = run.console.error_count > 0 ? EXIT_ERRORS : EXIT_DONE;
    staging_close(&run.staging);
    staging_close(&run.saves.staging);
    console_close(&run.console);
    if (HAS_SANITIZERS)
        release_memory(&run);
    return is_wrong_call ? EXIT_WRONG_CALL : status;
}
