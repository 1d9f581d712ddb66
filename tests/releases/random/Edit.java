package random;

/** The kinds of edit that {@link Editor} makes. */
enum Edit {
    LOG_LINE(Build.PASSES, Course.KEPT),
    TEXT(Build.PASSES, Course.KEPT),
    CONSTANT(Build.PASSES, Course.KEPT),
    CONDITION_OR_BOUND(Build.PASSES, Course.CHANGED),
    LAMBDA_BODY(Build.PASSES, Course.KEPT),
    EXTRACT_PLAIN(Build.PASSES, Course.KEPT),
    INLINE_PLAIN(Build.PASSES, Course.KEPT),
    CONSTANT_LOCAL(Build.PASSES, Course.KEPT),
    RENAME_METHOD(Build.PASSES, Course.KEPT),
    OTHER_LEVEL(Build.PASSES, Course.KEPT),
    NEW_STEP(Build.PASSES, Course.KEPT),
    NEW_STEP_IN_FINALLY(Build.PASSES, Course.KEPT),
    NEW_COMPENSATION(Build.PASSES, Course.KEPT),
    LAMBDA_ELSEWHERE(Build.PASSES, Course.KEPT),
    CASE_ELSEWHERE(Build.PASSES, Course.KEPT),

    CHANGE_SIDES(Build.FAILS, Course.CHANGED),
    REMOVE_STEP(Build.FAILS, Course.CHANGED),
    NEW_VARIABLE(Build.FAILS, Course.KEPT),
    EXTRACT_PAUSE(Build.FAILS, Course.KEPT),
    RENAME_VARIABLE(Build.FAILS, Course.KEPT),

    SWAP_NEIGHBOURS(Build.EITHER, Course.CHANGED),
    SWAP_DISTANT(Build.EITHER, Course.CHANGED),
    SWAP_LAMBDAS(Build.EITHER, Course.CHANGED),
    SWAP_LABELS(Build.EITHER, Course.CHANGED),
    MOVE(Build.EITHER, Course.CHANGED),
    MOVE_IN(Build.EITHER, Course.CHANGED),
    MOVE_OUT(Build.EITHER, Course.CHANGED),
    SPLIT_LOOP(Build.EITHER, Course.CHANGED),
    DUPLICATE(Build.EITHER, Course.CHANGED),
    REMOVE_PLAIN(Build.EITHER, Course.CHANGED),
    WRAP_IN_LOOP(Build.EITHER, Course.CHANGED),
    WRAP_IN_BRANCH(Build.EITHER, Course.CHANGED),
    WRAP_IN_TRY(Build.EITHER, Course.KEPT),
    TURN_BRANCH(Build.EITHER, Course.KEPT);

    /** What a build with a record must do if this is the only edit. */
    enum Build { PASSES, FAILS, EITHER }

    /** Whether a run still meets all the old statements, in their old order. */
    enum Course { KEPT, CHANGED }

    final Build build;
    final Course course;

    Edit(Build build, Course course) {
        this.build = build;
        this.course = course;
    }
}
