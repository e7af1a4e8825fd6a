#!/bin/sh
# Plays an evening in WebKit and Firefox, on Debian and as root. The first argument is the virtual environment's bin.
# It runs on a network of its own, which gives the players a second address to join by and shares nothing.
set -e
bin=$(realpath "$1")
shift
if ! { command -v WebKitWebDriver && command -v firefox-esr && command -v xvfb-run && command -v ip; } >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends webkit2gtk-driver firefox-esr xvfb xauth iproute2 fonts-dejavu
fi
PATH="$PATH:$bin/../geckodriver/bin"
command -v geckodriver >/dev/null || micromamba create -y -q -p "$bin/../geckodriver" -c conda-forge geckodriver
no_proxy='*' exec unshare --net sh -ec '
  ip link set lo up
  ip link add table type veth peer name phones
  ip address add 192.168.77.1/24 dev table
  ip link set table up
  ip link set phones up
  exec xvfb-run -a -s "-screen 0 1920x1200x24" "$@"' sh "$bin/pytest" -m browsers tests/browsers "$@"
