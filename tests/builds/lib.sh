# shellcheck shell=sh disable=SC2034 # the variables are for the tests
# What the tests of real builds share. They see only an installed Weft, and their paths have spaces and accents.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/${TESTS_FOLDER:-..}/lib.sh"

[ -z "${SANITIZERS-}" ] || skip "a JVM cannot load a library that is built with sanitizers"
export LC_ALL=C.UTF-8
PATH=${PATH#"$WEFT_BUILD":}
unset MAKEFLAGS MAKELEVEL MFLAGS
WEFT_HOME="$WORK/wéft home"
RUNTIME_JAR=$WEFT_HOME/share/java/weft-runtime.jar
TOOLS_JAR=$WEFT_HOME/share/java/weft-tools.jar
DOWNLOADS=${WEFT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/weft}
KILIM=org.db4j:kilim:2.0.2

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

use_jdk() {
    JAVA_HOME=$("$FETCH" jdk "$1")
}

# Tests run side by side, and two makes must not.
weft_make() {
    expect_status 0 flock "$WEFT_BUILD/Makefile" make -s -C "$WEFT_BUILD" "$@"
}

# Installs in one place and moves the tree to another.
install_weft() {
    weft_make install prefix="$WORK/first home"
    mv "$WORK/first home" "$WEFT_HOME"
}

# enter_copy FOLDER goes into a fresh copy of it.
enter_copy() {
    copy="$WORK/test prøjects/${1##*/}"
    cd "$WORK" && rm -rf "$copy" && mkdir -p "${copy%/*}"
    cp -R "$1" "$copy"
    cd "$copy" || exit
    chmod -R u+w .
}

enter_example() {
    enter_copy "$WEFT_SOURCE/examples/$1"
}

# enter_project NAME adds the Gradle example's settings, with Maven Central for other plugins.
enter_project() {
    enter_copy "$WEFT_SOURCE/tests/builds/projects/$1"
    cp "$WEFT_SOURCE/examples/gradle/gradle.properties" .
    sed "s/'words'/'$1'/; 0,/^    }/s//        mavenCentral()\n&/" "$WEFT_SOURCE/examples/gradle/settings.gradle" >settings.gradle
}

# edit FILE SED-SCRIPT
edit() {
    sed "$2" "$1" >"$WORK/edited"
    ! cmp -s "$1" "$WORK/edited" || fail "'$2' does not change $1"
    cat "$WORK/edited" >"$1"
}

# expect_output TEXT COMMAND... wants success, and exactly that on standard output.
expect_output() {
    wanted_output=$1
    shift
    expect_status 0 "$@"
    expect_equal "$wanted_output" "$(cat "$WORK/stdout")"
}

# The edits of Order.java that make a release whose saves are carried, and then one whose saves cannot be.
ORDER=$WEFT_SOURCE/tests/builds/projects/saves/Order.java
NEW_STEP='s/this.yield("paid");/& this.yield("packed");/'
SWAPPED_STEPS='s/"paid"/"was paid"/; s/"shipped"/"paid"/; s/"was paid"/"shipped"/'

# add_checksums FOLDER. Maven 4 downloads nothing without one.
add_checksums() {
    find "$1" -name '*.jar' -o -name '*.pom' | while read -r file; do
        sha1sum <"$file" | cut -c 1-40 >"$file.sha1"
    done
}

# Fills $PUBLISHED as a team's repository would be. It has the Gradle plugin only after start_gradle.
publish_weft() {
    need mvn
    weft_make install-maven MAVEN_REPOSITORY="$WORK/published" GRADLE="${GRADLE-}"
    add_checksums "$WORK/published"
    PUBLISHED=file://$WORK/published
    VERSION=$(ls "$WORK/published/weft/weft-runtime")
    RUNTIME_JAR=$WORK/published/weft/weft-runtime/$VERSION/weft-runtime-$VERSION.jar
}

# publish NAME FOLDER [DEPENDENCY] packs a folder as example:NAME:1.0, which depends on example:DEPENDENCY:1.0.
publish() {
    place=$WORK/published/example/$1/1.0
    mkdir -p "$place" "$2"
    "$WEFT_SOURCE/scripts/pack-jar" "$place/$1-1.0.jar" "$2"
    coordinates='<groupId>example</groupId><artifactId>%s</artifactId><version>1.0</version>'
    # shellcheck disable=SC2059 # the format is ours
    {
        printf "<project><modelVersion>4.0.0</modelVersion>$coordinates" "$1"
        [ $# -lt 3 ] || printf "<dependencies><dependency>$coordinates</dependency></dependencies>" "$3"
        echo '</project>'
    } >"$place/$1-1.0.pom"
    add_checksums "$place"
}

# Publishes the Maven example's unwoven library as example:vendor, and example:facade, which only depends on it.
publish_vendor() {
    compile "$WORK/vendor" --release 8 -Xlint:-options "$WEFT_SOURCE/examples/maven/vendor/src/main/java/vendor/Repeat.java"
    publish vendor "$WORK/vendor"
    publish facade "$WORK/facade" vendor
}

# expect_woven JAR CLASS
expect_woven() {
    unzip -p "$1" "$2.class" | grep -q WeftProtocol || fail "$2 in $1 is not woven"
}

# Runs $MAVEN, or the one on PATH. Its local repository starts without Weft. Only what comes from Maven Central outlives
# the test, in a cache, unless EMPTY_REPOSITORY is set.
maven() {
    mkdir -p "$DOWNLOADS/maven-repository"
    if [ ! -d "$WORK/repository" ] && [ -z "${EMPTY_REPOSITORY-}" ]; then
        mkdir "$WORK/repository"
        for group in org com net io ch jakarta junit commons-io commons-codec commons-collections commons-beanutils javax; do
            mkdir -p "$DOWNLOADS/maven-repository/$group"
            ln -s "$DOWNLOADS/maven-repository/$group" "$WORK/repository"
        done
    fi
    MAVEN_OPTS=$QUICK_JVM flock "$DOWNLOADS/maven-repository" "${MAVEN:-mvn}" --batch-mode --no-transfer-progress \
        -Dmaven.repo.local="$WORK/repository" -Dweft.repository="$PUBLISHED" \
        -Daether.remoteRepositoryFilter.prefixes=false "$@" # or Maven 4 asks each repository that any POM names
}

# Sets up gradle(), with a home and a daemon of its own.
start_gradle() {
    GRADLE=$("$FETCH" gradle)
    export GRADLE_USER_HOME="$WORK/gradle"
    mkdir "$GRADLE_USER_HOME"
    printf '%s\n' "org.gradle.jvmargs=$QUICK_JVM" org.gradle.daemon.idletimeout=120000 org.gradle.vfs.watch=false \
        org.gradle.welcome=never >"$GRADLE_USER_HOME/gradle.properties"
}

gradle() {
    JAVA_OPTS=$QUICK_JVM "$GRADLE" --console=plain -PweftRepository="$PUBLISHED" "$@"
}

# A daemon answers --stop before it ends, and meanwhile cleans the caches in its home. Its log is named after its id.
clean_up() {
    [ -d "$WORK/gradle/daemon" ] || return 0
    gradle --quiet --stop
    for log in "$WORK"/gradle/daemon/*/daemon-*.out.log; do
        daemon=$(basename "${log##*/daemon-}" .out.log)
        tenths=0
        while grep -qs GradleDaemon "/proc/$daemon/cmdline"; do
            [ $((tenths += 1)) -le 600 ] || fail "Gradle's daemon $daemon has not stopped after a minute"
            sleep 0.1
        done
    done
}
