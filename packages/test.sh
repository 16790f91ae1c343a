#!/usr/bin/env bash
# Builds every package, installs it outside the checkout, and checks that it gives the summary that
# the sqlite3 shell does. Also lints and type-checks the packages' sources. For Debian.
#
#   packages/test.sh [ROUTE…]    cmake, python, node, java: all by default
#   packages/test.sh spark       the PySpark example, which downloads 400 MB
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD

cache=${XDG_CACHE_HOME:-$HOME/.cache}/medsum/packages
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
source=$scratch/source
venv=$scratch/venv
python_tools=$cache/python-$(cksum <packages/requirements.txt | tr ' ' -)

# quietly COMMAND…: shows the output only if the command fails.
quietly() {
  "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" && echo "FAILED: $*" && return 1; } >&2
}

# gives_summary COMMAND…
gives_summary() {
  local output
  output=$("$@")
  [[ $output == "$MEDSUM_SUMMARY" ]] || { echo "FAILED: $* printed: $output" >&2 && return 1; }
}

summarize_in_shell() {
  sqlite3 -bail :memory: ".load '$1'" "SELECT summarize(readfile('$MEDSUM_ARTICLE'))"
}

# A repository of the working tree, so that changes are tested before they are committed.
copy_source() {
  mkdir "$source"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read --warning=no-failed-read |
    tar --extract --directory "$source"
  git -C "$source" init --quiet
  git -C "$source" add .
  git -C "$source" -c user.name=test -c user.email=test@example.invalid commit --quiet -m test
}

# check_prefix FOLDER: the extension loads from there, and a C program links to the static library.
check_prefix() {
  local library flags
  library=$(find "$1" -name medsum.so)
  gives_summary summarize_in_shell "$library"
  read -ra flags < <(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs medsum sqlite3)
  cc -Wall -Wextra -Werror "$source/packages/c/summarize.c" "${flags[@]}" -o summarize
  gives_summary ./summarize "$MEDSUM_ARTICLE"
}

test_cmake() {
  "$checkout/dev" apt dpkg-dev file pkg-config
  quietly cmake -S "$source" -B "$source/build"
  quietly cmake --build "$source/build"
  quietly cmake --install "$source/build" --prefix "$PWD/installed"
  quietly cpack --config "$source/build/CPackConfig.cmake"
  dpkg-deb --extract medsum_*.deb deb
  mkdir archive && tar --extract --file medsum-*.tar.gz --directory archive
  for prefix in installed deb archive; do check_prefix "$PWD/$prefix"; done
  dpkg-deb --field medsum_*.deb Depends | grep -qx 'libc6 ([^,]*)' ||
    { echo "FAILED: the .deb needs more than the C library" >&2 && return 1; }
}

# The tools are installed once. Each run adds medsum in a new environment on top of them.
install_wheel() {
  local tools=$python_tools
  "$checkout/dev" apt python3-venv
  if [[ ! -e $tools/complete ]]; then
    /usr/bin/python3 -m venv "$tools"
    quietly "$tools/bin/pip" install --requirement "$source/packages/requirements.txt"
    touch "$tools/complete"
  fi
  [[ ! -e $venv ]] || return 0
  /usr/bin/python3 -m venv --without-pip "$venv"
  echo "$tools"/lib/python*/site-packages >"$(echo "$venv"/lib/python*/site-packages)/tools.pth"
  # The wheel is built from the source distribution, which shows that that is complete.
  quietly "$venv/bin/python" -m build --no-isolation --outdir dist "$source"
  quietly "$venv/bin/python" -m pip install dist/*.whl
}

test_python() {
  install_wheel
  quietly "$venv/bin/python" -m pytest -p no:cacheprovider --tb=short "$source/packages/python/tests"
  (cd "$source" && "$python_tools/bin/ruff" check --quiet packages &&
    "$python_tools/bin/ruff" format --check --quiet packages &&
    quietly "$venv/bin/python" -m mypy --config-file packages/mypy.ini --cache-dir "$cache/mypy")

  # The first Python on the PATH, which under pyenv cannot load extensions.
  python3 -m venv --without-pip from-git
  quietly "$venv/bin/python" -m pip --python from-git/bin/python install "git+file://$source"
  gives_summary from-git/bin/medsum summarize "$MEDSUM_ARTICLE"
  PYTHONPATH=$(cat "$venv"/lib/python*/site-packages/tools.pth) quietly from-git/bin/python \
    -m pytest -p no:cacheprovider --tb=short "$source/packages/python/tests/test_load.py"
}

# better-sqlite3 is compiled here, against this Node's own headers, and without optimisation.
install_node_tools() {
  local tools packages=(better-sqlite3@12 typescript@5 @types/better-sqlite3@9 @types/node@20)
  command -v npm >/dev/null || "$checkout/dev" apt npm libnode-dev
  "$checkout/dev" apt make
  tools=$cache/node-$(node --version)-$(cksum <<<"${packages[*]}" | tr ' ' -)
  if [[ ! -e $tools/complete ]]; then
    CFLAGS=-O0 CXXFLAGS=-O0 JOBS=max npm_config_build_from_source=true \
      npm_config_nodedir=$(node --print 'path.join(process.execPath, "../..")') \
      quietly npm install --prefix "$tools" "${packages[@]}"
    touch "$tools/complete"
  fi
  ln -s "$tools/node_modules" node_modules # Node looks in the parent folders too.
}

test_node() {
  install_node_tools
  quietly npm pack "$source"
  for package in "$PWD"/medsum-*.tgz "git+file://$source"; do
    project=$(mktemp -d "$PWD/project.XXXX")
    cp "$source"/packages/node/{*.js,*.ts,*.mjs,tsconfig.json} "$project"
    quietly npm install --cache "$scratch/npm" --prefix "$project" "$package"
    quietly node --test "$project/package.test.mjs"
  done
  node_modules/.bin/tsc --project "$project"
}

test_java() {
  local version=3.50.3.0
  local driver=$cache/sqlite-jdbc-$version.jar
  command -v javac >/dev/null || "$checkout/dev" apt default-jdk-headless
  command -v mvn >/dev/null || "$checkout/dev" apt maven
  [[ -e $driver ]] || quietly mvn --batch-mode dependency:copy \
    "-Dartifact=org.xerial:sqlite-jdbc:$version" "-DoutputDirectory=$cache"
  javac -Xlint:all,-path -Werror -cp "$driver" -d . "$source/packages/java/Summarize.java"
  gives_summary java -cp "$driver:." Summarize "$checkout/build/medsum" "$MEDSUM_ARTICLE"
}

test_spark() {
  install_wheel
  quietly "$venv/bin/python" -m pip install 'pyspark~=4.0'
  "$venv/bin/medsum" import vocabulary.db "$source/fixtures/vocabulary" >/dev/null
  mkdir articles && for copy in {1..8}; do cp "$MEDSUM_ARTICLE" "articles/$copy.xml"; done
  SPARK_LOCAL_IP=127.0.0.1 PATH=$venv/bin:$PATH quietly spark-submit --master 'local[2]' \
    --conf spark.ui.enabled=false "$source/packages/spark/summarize_corpus.py" \
    vocabulary.db articles summaries
  echo "[$(cat summaries/*.json | paste -sd,)]" >all.json
  MEDSUM_SUMMARY="8|$("$venv/bin/medsum" summarize -m graph -d vocabulary.db "$MEDSUM_ARTICLE")" \
    gives_summary sqlite3 :memory: \
    "SELECT count(*), value ->> 'summary' FROM json_each(readfile('all.json') || '') GROUP BY 2"
}

./dev build >/dev/null
copy_source
export MEDSUM_ARTICLE=$source/fixtures/articles/hypertension-trial.xml
MEDSUM_SUMMARY=$(summarize_in_shell build/medsum)
export MEDSUM_SUMMARY
[[ -n $MEDSUM_SUMMARY ]]

# Every build is one folder below its source, with the compiler and flags of ./dev build, so that
# ccache already has its objects.
export TMPDIR=$scratch CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_GENERATOR=Ninja
export CXX=c++ SKBUILD_BUILD_DIR=build-python npm_config_audit=false npm_config_fund=false

(($#)) || set -- cmake python node java
for route in "$@"; do
  started=$SECONDS
  mkdir "$scratch/$route" && cd "$scratch/$route"
  "test_$route"
  echo "$route: passed in $((SECONDS - started)) s"
done
