/* The native methods of weft.tools.NativeWeaver. Each sets its own traps, so nothing unwinds through the JVM. */
#include <stdlib.h>

#include "analysis/classfile/wording.h"
#include "analysis/hierarchy/convention.h"
#include "weaver/jni/loader.h"
#include "weaver/record/record.h"
#include "weaver/weave.h"

/* As NativeWeaver.Action describes them. */
enum action { ACTION_LOAD, ACTION_LOAD_EXCLUDED, ACTION_DECLARE, ACTION_WEAVE };

/* One class on its way through the weaver. */
struct request {
    struct loader loader;
    jobject outcome; /* a weft.tools.Outcome, which collects the results */
    jbyteArray class_file;
    enum action action;
    struct class_summary *summary; /* null once the cache owns it */
    const struct record *record;   /* or null */
    struct weaver *weaver;
};

/* A record of releases on its way from Java. */
struct record_request {
    JNIEnv *env;
    jbyteArray path, text;
    const struct record *record;
};

/* Where diagnostics go. */
struct reply {
    JNIEnv *env;
    jobject outcome;
};

static void return_classes(struct job *job, struct request *request, const struct weave_result *result)
{
    JNIEnv *env = request->loader.env;
    for (size_t i = 0; i < result->generated_class_count; i++) {
        jstring name = java_new_name(env, job, result->generated_classes[i].name);
        jbyteArray bytes = java_new_bytes(env, job, result->generated_classes[i].bytes);
        java_call(env, job, request->outcome, "addGeneratedClass", "(" JAVA_STRING "[B)V", name, bytes);
        (*env)->DeleteLocalRef(env, bytes);
        (*env)->DeleteLocalRef(env, name);
    }
    if (result->bytes.size > 0)
        java_call(env, job, request->outcome, "setWovenClass", "([B)V", java_new_bytes(env, job, result->bytes));
}

static void weave_current(struct job *job, struct request *request, struct slice bytes)
{
    struct loader *loader = &request->loader;
    struct class_source source = loader_source(loader);
    const struct class_summary *fiber = source.find(source.context, job, SLICE(FIBER));
    if (!fiber)
        job_fail(job, "its class loader cannot find kilim.Fiber: add weft-runtime.jar to the class path");
    request->weaver = weaver_new(job, source, summary_runtime(fiber));
    if (!request->weaver)
        job_out_of_memory(job);
    if (request->record)
        weaver_use_record(request->weaver, request->record);

    struct weave_result result = {0};
    if (weave_class(request->weaver, loader->current, bytes, &result, NULL))
        return_classes(job, request, &result);
}

static void run_request(struct job *job, void *context)
{
    struct request *request = context;
    struct loader *loader = &request->loader;
    bool is_loading = request->action == ACTION_LOAD || request->action == ACTION_LOAD_EXCLUDED;
    struct slice bytes = java_read_bytes(loader->env, job, request->class_file);
    struct class_summary *summary = loader_read(loader, job, bytes);
    if (!summary && is_loading)
        return;
    if (!summary)
        job_fail(job, "the bytes are not a class file that Weft can read");
    loader->current = request->summary = summary;
    job->input = wording_text(job, summary->name);
    java_call(loader->env, job, request->outcome, "identify", "(" JAVA_STRING "Z)V",
              java_new_name(loader->env, job, summary->name), (jboolean)(summary->source_file.size > 0));

    if (request->action == ACTION_WEAVE || (request->action == ACTION_LOAD && !loader_leaves_alone(loader, job)))
        weave_current(job, request, bytes);
    request->summary = NULL;
    cache_add_summary(loader->cache, job, summary, request->action == ACTION_DECLARE);
}

static void add_diagnostics(struct job *job, void *context)
{
    struct reply *reply = context;
    JNIEnv *env = reply->env;
    for (const struct diagnostic *each = job->diagnostics; each; each = each->next) {
        jbyteArray file = java_new_bytes(env, job, slice_of(each->place.file ? each->place.file : "weft"));
        jbyteArray message = java_new_bytes(env, job, slice_of(each->message));
        java_call(env, job, reply->outcome, "addDiagnostic", "(I[BI[B)V", (jint)each->severity, file,
                  (jint)each->place.line, message);
        (*env)->DeleteLocalRef(env, message);
        (*env)->DeleteLocalRef(env, file);
    }
}

/* False if there is an error among them. */
static bool return_diagnostics(JNIEnv *env, struct job *job, jobject outcome)
{
    if (!(*env)->ExceptionCheck(env))
        job_try(job, add_diagnostics, &(struct reply){env, outcome});
    return job->error_count == 0;
}

static void *pointer_of(jlong handle)
{
    return (void *)(intptr_t)handle; /* NOLINT(performance-no-int-to-ptr): Java holds it as a long */
}

static jboolean JNICALL run(JNIEnv *env, jclass class, jlong cache, jlong record, jint action, jobject class_files,
                            jbyteArray class_file, jobject outcome)
{
    (void)class;
    struct request request = {.loader = {.env = env, .class_files = class_files, .cache = pointer_of(cache)},
                              .outcome = outcome,
                              .class_file = class_file,
                              .action = (enum action)action,
                              .record = pointer_of(record)};
    struct job job;
    job_init(&job);
    job_begin(&job, NULL);
    job_try(&job, run_request, &request);
    bool succeeded = return_diagnostics(env, &job, outcome);
    weaver_free(request.weaver);
    free(request.summary);
    job_release(&job);
    return succeeded;
}

static void run_record_request(struct job *job, void *context)
{
    struct record_request *request = context;
    const char *path = arena_text(&job->lasting_arena, java_read_bytes(request->env, job, request->path));
    struct slice text = SLICE_JOIN(&job->lasting_arena, java_read_bytes(request->env, job, request->text));
    request->record = record_read(job, path, text);
    record_validate(job, request->record);
}

/* A sound record lasts as long as the process, in the lasting arena of a job that is never released. */
static jlong JNICALL read_record(JNIEnv *env, jclass class, jbyteArray path, jbyteArray text, jobject outcome)
{
    (void)class;
    struct record_request request = {.env = env, .path = path, .text = text};
    struct job job;
    job_init(&job);
    job_begin(&job, NULL);
    job_try(&job, run_record_request, &request);
    if (!return_diagnostics(env, &job, outcome)) {
        job_release(&job);
        return 0;
    }
    arena_release(&job.class_arena);
    arena_release(&job.method_arena);
    return (jlong)(intptr_t)request.record;
}

static jlong JNICALL new_cache(JNIEnv *env, jclass class, jlong parent)
{
    (void)env, (void)class;
    return (jlong)(intptr_t)cache_new(pointer_of(parent));
}

static void JNICALL free_cache(JNIEnv *env, jclass class, jlong cache)
{
    (void)env, (void)class;
    cache_free(pointer_of(cache));
}

/* Unlike ClassLoader.defineClass, this is open to an agent on every JDK. It serves the boot loader too, and a package
 * that is signed or sealed. */
static void JNICALL define(JNIEnv *env, jclass class, jobject loader, jbyteArray class_file)
{
    (void)class;
    jsize size = (*env)->GetArrayLength(env, class_file);
    jbyte *bytes = (*env)->GetByteArrayElements(env, class_file, NULL);
    if (bytes) {
        (*env)->DefineClass(env, NULL, loader, bytes, size);
        (*env)->ReleaseByteArrayElements(env, class_file, bytes, JNI_ABORT);
    }
}

/* A library from another version of Weft fails here, with the name of a method that does not match. */
JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved)
{
    (void)reserved;
    const JNINativeMethod methods[] = {
        {(char *)"newCache", (char *)"(J)J", (void *)new_cache},
        {(char *)"freeCache", (char *)"(J)V", (void *)free_cache},
        {(char *)"run", (char *)"(JJILweft/tools/ClassFiles;[BLweft/tools/Outcome;)Z", (void *)run},
        {(char *)"readRecord", (char *)"([B[BLweft/tools/Outcome;)J", (void *)read_record},
        {(char *)"define", (char *)"(Ljava/lang/ClassLoader;[B)V", (void *)define},
    };
    JNIEnv *env = NULL;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK)
        return JNI_ERR;
    jclass class = (*env)->FindClass(env, "weft/tools/NativeWeaver");
    if (!class || (*env)->RegisterNatives(env, class, methods, sizeof methods / sizeof *methods) != JNI_OK)
        return JNI_ERR;
    return JNI_VERSION_1_8;
}
