# shellcheck shell=bash
# The part of ./referent that only a checkout has: it builds, if that was never done or the source has changed.
# It is sourced, and uses the launcher's `root`, `bin`, `options` and `fail`.

built=${root:?}/target/launcher

classpath() {
  echo "$built/referent.jar:$(cat "$built/classpath")"
}

fingerprint() {
  (cd "$root" && find pom.xml kafka src/main web-ui \( -name node_modules -o -name dist -o -path web-ui/generated \) -prune -o -type f -print0 |
    LC_ALL=C sort -z | xargs -0 cksum | cksum)
}

is_current() {
  [ -f "$built/fingerprint" ] && [ "$(cat "$built/fingerprint")" = "$1" ] || return 1
  # The libraries lie in Maven's repository, which may have been cleaned since.
  local jars jar
  IFS=: read -r -a jars <<<"$(classpath)"
  for jar in "${jars[@]}"; do
    [ -f "$jar" ] || return 1
  done
}

require_tools() {
  command -v "${bin?}javac" >/dev/null || fail "The build needs a JDK, and this Java has no javac. Install JDK 17 or newer."
  local version
  version=$("${bin}javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
  [ "${version:-0}" -ge 17 ] || fail "The build needs JDK 17 or newer. Install one, and point JAVA_HOME at it."
  command -v mvn >/dev/null || fail "Maven is missing. Install Maven 3.8 or newer, so that mvn is on the PATH."
  if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
    fail "Node is missing. Install Node.js 20.19 or newer with npm; it builds the dashboard."
  fi
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= 2019 ? 0 : 1)' ||
    fail "The build needs Node.js 20.19 or newer, and this is $(node --version)."
}

# One small job unpacks libtorch and leaves an archive of its classes, which takes seconds off every later start.
# Referent runs without it, so a failure here only goes to the log.
rehearse() {
  head -n 20 "$root/src/main/resources/dev/referent/cli/sample.jsonl" |
    "${bin}java" "${options[@]}" "-XX:ArchiveClassesAtExit=$built/classes.jsa" -cp "$(classpath)" \
      dev.referent.cli.Main analyze - --model "$root/src/test/resources/models/tiny-gpt2" --out "$built/rehearsal"
}

build() {
  require_tools
  echo "Building referent. The first build downloads its libraries, and takes a few minutes." >&2
  rm -rf "$built"
  mkdir -p "$built"
  if ! (cd "$root" && mvn --batch-mode -Dlauncher package) >"$built/build.log" 2>&1 </dev/null; then
    tail -n 30 "$built/build.log" >&2
    fail "The build failed. The whole log is in $built/build.log."
  fi
  rehearse >>"$built/build.log" 2>&1 || rm -f "$built/classes.jsa"
  echo "$1" >"$built/fingerprint"
}

source_now=$(fingerprint)
if ! is_current "$source_now"; then
  mkdir -p "$root/target"
  {
    # Where flock exists, a second launcher waits for the first one's build.
    if command -v flock >/dev/null; then flock 9; fi
    is_current "$source_now" || build "$source_now"
  } 9>"$root/target/launcher.lock"
fi

if [ -f "$built/classes.jsa" ]; then options+=("-XX:SharedArchiveFile=$built/classes.jsa" '-Xlog:cds*=off'); fi
