# shellcheck shell=sh disable=SC2034 # the variables are for the tests
# What the tests of real servers share. Source it after lib.sh.

server=

# build FOLDER SOURCE... compiles and weaves.
build() {
    compile "$@"
    weft -q -d "$1" "$1"
}

# start_server COMMAND... waits for the line "listening on port N", and sets $server, $port and $url.
start_server() {
    : >server.log
    "$@" >>server.log 2>&1 &
    server=$!
    port=
    while [ -z "$port" ]; do
        kill -0 "$server" || fail "the server ended: $(cat server.log)"
        sleep 0.05
        port=$(sed -n 's/^listening on port //p' server.log)
    done
    url=http://127.0.0.1:$port
}

stop_server() {
    [ -n "$server" ] || return 0
    kill "$server" || :
    wait "$server" 2>/dev/null || :
    server=
}

clean_up() {
    stop_server
}

expect_quiet_server() {
    expect_equal "listening on port $port" "$(cat server.log)"
}

# Ignores the user's settings and proxy, and prints the body unless told otherwise.
fetch_url() {
    curl -q --silent --show-error --noproxy '*' --max-time 60 "$@"
}
