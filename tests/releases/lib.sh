# shellcheck shell=sh
# For the tests of the record of releases. A release is a folder, which starts as an edited copy of another's source.
. "$(dirname "$0")/../harness/lib.sh"

# edit NEW OLD SED-SCRIPT
edit() {
    sed "$3" "$2/Flow.java" | source_file "$1/Flow.java"
    ! cmp -s "$1/Flow.java" "$2/Flow.java" || fail "'$3' changes nothing"
}

# compile_all FOLDER... compiles each folder's Flow.java into that folder, in one JVM. A folder may be FOLDER:RELEASE.
compile_all() {
    run_java -cp "tools:$WEFT_RUNTIME" Releases compile "$@"
}

# resume FOLDER SAVE... prints a line for each save, with what it has done in all or why it is refused.
resume() {
    run_java -cp "tools:$WEFT_RUNTIME" Releases resume "$@"
}

# save FOLDER makes FOLDER/01.ser and so on, one at each pause.
save() {
    run_java -cp "tools:$WEFT_RUNTIME" Releases save "$1"
}

# woven FOLDER OPTION... weaves it against FOLDER.saves, which starts as a copy of weft.saves.
woven() {
    woven_folder=$1
    shift
    [ -f "$woven_folder.saves" ] || cp weft.saves "$woven_folder.saves"
    weft --saves "$woven_folder.saves" "$@" -d "$woven_folder" "$woven_folder"
}

# ends FOLDER WANTED SAVE...: each save ends with these effects.
ends() {
    ends_folder=$1 ends_wanted=$2
    shift 2
    expect_equal "$ends_wanted" "$(resume "$ends_folder" "$@" | sort -u)"
}

# stops FOLDER TEXT...: the build fails with these words, and changes nothing.
stops() {
    stops_folder=$1
    shift
    [ -f "$stops_folder.saves" ] || cp weft.saves "$stops_folder.saves"
    stops_before=$(cat "$stops_folder"/*.class "$stops_folder.saves" | cksum)
    expect_status 1 woven "$stops_folder" --record
    expect_text stderr "$@"
    expect_equal "$stops_before" "$(cat "$stops_folder"/*.class "$stops_folder.saves" | cksum)"
}

# obey FOLDER VERB adds the lines of that kind that the last failure gave.
obey() {
    sed -n "s/.*add this line to [^ ]*: \\($2 .*\\)/\\1/p" stderr | grep . >>"$1.saves"
}

use_jdk 17
compile tools "$WEFT_SOURCE/tests/releases/Releases.java"
