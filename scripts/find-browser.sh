#!/bin/sh
# The browser tests use a Chromium on PATH. Without one, install it.
set -e
for name in chromium chromium-browser google-chrome; do
  command -v "$name" >/dev/null && exit 0
done
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu && exit 0
fi
"$1/playwright" install chromium
