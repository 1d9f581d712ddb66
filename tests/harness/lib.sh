# shellcheck shell=sh
# For tests that use the Java harness, which 'make check' compiles. Source it instead of tests/lib.sh.
. "$(dirname "$0")/../lib.sh"

# Set it empty to leave Kilim's runtime out.
KILIM_JAR=${KILIM_JAR-$("$FETCH" maven org.db4j:kilim:2.0.2)}
export KILIM_JAR LC_ALL=C.UTF-8
HARNESS_CLASSPATH=$WEFT_BUILD/tests/work/harness
for jar in asm asm-tree asm-analysis eclipse-jdt-core jasmin-sable cup; do
    HARNESS_CLASSPATH=$HARNESS_CLASSPATH:$SYSTEM_JARS/$jar.jar
done

# use_jdk VERSION makes that JDK the one for java, javac and weft.
use_jdk() {
    JAVA_HOME=$("$FETCH" jdk "$1") || exit
    PATH=$JAVA_HOME/bin:$PATH
}

# harness CLASS ARGUMENT...
harness() {
    harness_class=harness.$1
    shift
    run_java -cp "$HARNESS_CLASSPATH" "$harness_class" "$@"
}

# kilim_weave ARGUMENT... runs Kilim's own weaver, which needs JDK 8. KILIM_CLASSPATH adds to its look-up path.
kilim_weave() {
    kilim_asm=$("$FETCH" maven org.ow2.asm:asm:7.1 org.ow2.asm:asm-tree:7.1 org.ow2.asm:asm-commons:7.1 \
        org.ow2.asm:asm-analysis:7.1 org.ow2.asm:asm-util:7.1)
    (use_jdk 8 && run_java -cp "$KILIM_JAR:$kilim_asm:${KILIM_CLASSPATH-}" kilim.tools.Weaver -q -f "$@")
}

# source_file PATH writes standard input there.
source_file() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}
