# shellcheck shell=sh disable=SC2034 # the variable is for the tests
# A PostgreSQL server of the test's own, in its folder and on loopback. Source it after lib.sh.

postgres=

find_postgres() {
    postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
    [ -x "$postgres_bin/initdb" ] || postgres_bin=$(dirname "$(command -v initdb || echo /none/initdb)")
    [ -x "$postgres_bin/initdb" ] || skip "PostgreSQL is not installed"
}

# Sets $POSTGRES_URL, for JDBC.
start_postgres() {
    home=$WORK/postgres
    password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' ')
    mkdir -m 700 "$home"
    echo "$password" >"$home/password"
    as_owner="env -C $home"
    if [ "$(id -u)" -eq 0 ]; then # as which PostgreSQL will not run
        chmod o+x "$WORK"
        chown -R nobody "$home"
        as_owner="$as_owner setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
    fi
    # shellcheck disable=SC2086 # a list of words
    expect_status 0 $as_owner "$postgres_bin/initdb" --no-sync -U shop --auth=scram-sha-256 --pwfile=password data
    for _ in 1 2 3 4 5; do # another port, if one is taken
        port=$(shuf -i 20000-32000 -n 1)
        : >"$WORK/postgres.log"
        $as_owner "$postgres_bin/postgres" -D data -h 127.0.0.1 -p "$port" -k '' -F >>"$WORK/postgres.log" 2>&1 &
        postgres=$!
        while kill -0 $postgres 2>/dev/null; do
            POSTGRES_URL="jdbc:postgresql://127.0.0.1:$port/postgres?user=shop&password=$password"
            ! grep -q 'ready to accept connections' "$WORK/postgres.log" || return 0
            sleep 0.05
        done
        postgres=
    done
    fail "PostgreSQL did not start: $(cat "$WORK/postgres.log")"
}

stop_postgres() {
    [ -n "$postgres" ] || return 0
    kill -INT "$postgres" || :
    wait "$postgres" || :
}
