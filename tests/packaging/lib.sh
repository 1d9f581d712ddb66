# shellcheck shell=sh disable=SC2034 # the variables are for the tests
# What the tests of packaging share: the tour, woven, in tour.jar.
. "$(dirname "$0")/../harness/lib.sh"

# expect_tour JAVA-ARGUMENT... runs the tour.
expect_tour() {
    expect_status 0 run_java "$@"
    diff expected stdout
    expect_equal "" "$(cat stderr)"
}

# expect_obfuscated wants small.jar to be shrunk, and its classes renamed.
expect_obfuscated() {
    unzip -Z1 small.jar >entries
    [ "$(wc -c <small.jar)" -lt "$(($(wc -c <"$WEFT_RUNTIME") * 3 / 5))" ] || fail "small.jar is not small"
    expect_no_text entries kilim/S_O8I8.class
    expect_no_text entries kilim/Fiber.class
    expect_no_text entries tour/Calls.class
}

# run_proguard OPTION... adds the runtime's rules, which R8 finds by itself.
run_proguard() {
    proguard_path=$("$FETCH" maven com.guardsquare:proguard-base:7.7.0 com.guardsquare:proguard-core:9.1.10 \
        org.apache.logging.log4j:log4j-api:2.24.2 org.apache.logging.log4j:log4j-core:2.24.2 \
        org.jetbrains.kotlin:kotlin-stdlib:2.2.20)
    unzip -qo "$WEFT_RUNTIME" META-INF/proguard/weft.pro
    rm -f small.jar
    run_java -cp "$proguard_path" proguard.ProGuard -libraryjars "$("$FETCH" jdk 8)/jre/lib/rt.jar" \
        -include META-INF/proguard/weft.pro -dontnote "$@" -outjars small.jar
}

# proguard JAR RULES and r8 JAR RULES shrink, optimise and obfuscate a jar and the runtime into small.jar.
proguard() {
    run_proguard -injars "$1" -injars "$WEFT_RUNTIME(!META-INF/**)" -include "$2" -allowaccessmodification \
        -repackageclasses
}

r8() {
    run_java -cp "$("$FETCH" maven $R8)" com.android.tools.r8.R8 --release --classfile --lib "$("$FETCH" jdk 8)" \
        --pg-conf "$2" --output small.jar "$1" "$WEFT_RUNTIME"
}

R8=com.android.tools:r8:8.3.37
use_jdk 17
cp "$HERE/tour/expected.txt" expected
compile unwoven --release 8 "$HERE"/tour/*.java
"$WEFT_SOURCE/scripts/pack-jar" unwoven.jar unwoven
weft -q -o tour.jar unwoven.jar
unzip -Z1 tour.jar >entries
# shellcheck disable=SC2016 # the dollar signs are in class names
expect_text entries 'tour/$S_' 'tour/$L_'
