#!/usr/bin/env bash
# Tests Tenfoot on Windows' Python 3.11 under Wine, on Debian and as root. Newer Pythons crash Wine 8.
# Arguments go to pytest, in place of the usual tests. Besides apt, it needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ "$(uname -m)" != x86_64 ]; then
  echo "The Windows tests are skipped: Wine needs an x86_64 machine."
  exit
fi

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tenfoot-windows
export WINEPREFIX=$cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Microsoft's own C runtime, since numpy needs more than Wine's has. No .NET, browser or crash dialog.
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winedbg.exe='
unset PYTHONPATH PYTHONDONTWRITEBYTECODE DISPLAY

# Python starts only if its three streams are pipes. Wine is stopped after it, or a stray server would hold them open.
windows() {
  : | (
    trap 'wineserver -k || true' EXIT
    timeout --verbose --kill-after 10 1800 wine "$@"
  ) 2>&1 | cat
}

command -v wine >/dev/null || { apt-get update -qq && apt-get install -y -qq --no-install-recommends wine wine64; }
mkdir -p "$(dirname "$cache")"
exec 9>"$cache.lock"
flock --wait 3600 9
if [ ! -e "$cache/ready" ]; then
  rm -rf "$cache"
  mkdir "$cache"
  python3 -m pip install --quiet --disable-pip-version-check --target "$cache/uv" uv
  micromamba create -y -q -p "$cache/python" --platform win-64 -c conda-forge python=3.11
  windows winecfg -v win10
  touch "$cache/ready"
fi
# The tests' jsonschema uses rpds, whose later builds need a library that Wine 8 lacks.
"$cache/uv/bin/uv" pip install --quiet --python python3 --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
  --target "$cache/python/Lib/site-packages" --reinstall-package tenfoot '.[dev]' 'rpds-py<=0.18.0'

[ $# -gt 0 ] || set -- tests/saves tests/files tests/cli tests/web tests/{maps,tracing,importing}/test_command_line.py \
  tests/test_launcher.py
export WINEPATH="Z:$cache/python;Z:$cache/python/Library/bin" PYTHONPYCACHEPREFIX="Z:$cache/bytecode"
windows python -u -m pytest -p no:cacheprovider -m 'not shared and not chromium' "$@"
