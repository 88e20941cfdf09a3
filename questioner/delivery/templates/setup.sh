#!/usr/bin/env bash
# Installs Questioner, a JDK and every jar. It is the only step that needs the network.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
home=${QUESTIONER_HOME:-/opt/questioner}
export DEBIAN_FRONTEND=noninteractive QUESTIONER_CACHE=$home/cache

# A homework's commands find whatever is installed under /usr. Add the packages that they need.
packages=(@@packages)
missing=()
for package in "${packages[@]}" openjdk-@@{release}-jdk-headless; do
  dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
done
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
  python=python3.11
  missing+=(python3.11 python3.11-venv)
elif ! python3 -c 'import ensurepip' 2>/dev/null; then
  missing+=(python3-venv)
fi
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

"$python" -m venv "$home/venv"
"$home/venv/bin/pip" install --quiet --disable-pip-version-check "$here/@@wheel"
ln -sfn /usr/lib/jvm/java-@@{release}-openjdk-"$(dpkg --print-architecture)" "$home/jdk"
JAVA_HOME=$home/jdk "$home/venv/bin/python" -P -m questioner.delivery.platforms prepare "$here" @@libraries
