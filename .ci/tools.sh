# What .ci/run and .ci/full share. Sourced from the project's root.

# Other people's process files, and what the real engines did with them. They are not part of this project.
export CORPUS=${CORPUS:-../shared/corpus}

install_python_tools() {
    [ -d target/python ] || python3 -m venv target/python
    target/python/bin/pip install --quiet --disable-pip-version-check "$@"
    export PATH="$PWD/target/python/bin:$PATH"
}

install_packages() {
    dpkg --status "$@" >/dev/null 2>&1 || { apt-get update -qq && apt-get install -qq --yes "$@"; }
}

# Runs a command beside a throwaway server, whose URL stands for each `{url}`.
with_postgres() {
    cargo run --locked --quiet --package agendum-test-postgres -- "$@"
}

# The peers' driver is written for JDK 25.
find_java() {
    command -v mvn >/dev/null || install_packages maven
    for home in "${JAVA_HOME:-}" /usr/lib/jvm/*; do
        if grep -qs '^JAVA_VERSION="25' "$home/release"; then
            export JAVA_HOME=$home
            return
        fi
    done
    echo "JDK 25 was not found in JAVA_HOME or under /usr/lib/jvm." >&2
    return 1
}
