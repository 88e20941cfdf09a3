#!/usr/bin/env bash
# Installs Questioner and, unless the question is in Python, a JDK and every jar. It is the only step that needs the network.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
home=${QUESTIONER_HOME:-/opt/questioner}
export DEBIAN_FRONTEND=noninteractive QUESTIONER_CACHE=$home/cache

# A homework's commands find whatever is installed under /usr. Add the packages that they need.
packages=(@@packages)
java_release=@@release
teaches_python=@@teaches_python
missing=()
for package in "${packages[@]}" ${java_release:+"openjdk-$java_release-jdk-headless"}; do
  dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
done
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3 python3-venv)
[ -e /etc/ssl/certs/ca-certificates.crt ] || missing+=(ca-certificates)
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# The constraints are the versions that the exporting machine had.
install_with() {
  "$1" -m venv --clear "$home/venv" &&
    "$home/venv/bin/pip" install --quiet --disable-pip-version-check --constraint "$here/constraints.txt" "$here/@@wheel@@extras"
}

# Ubuntu 22.04 has Python 3.10, and its python3.11 package is a release candidate. uv fetches a released one.
install_with_fetched_python() {
  export UV_PYTHON_INSTALL_DIR=$home/python
  python3 -m venv "$home/uv"
  "$home/uv/bin/pip" install --quiet --disable-pip-version-check 'uv==0.13.15'
  "$home/uv/bin/uv" python install --no-bin @@python_version
  install_with "$("$home/uv/bin/uv" python find --system --managed-python @@python_version)"
  rm -rf "$home/uv"
}

# Answers in Python run on the version that their question was built on.
system_python_will_do() {
  if [ -n "$teaches_python" ]; then
    python3 -c 'import sys; sys.exit("%d.%d" % sys.version_info[:2] != "@@python_version")'
  else
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'
  fi
}

if ! { system_python_will_do && install_with python3; }; then
  echo "The system's Python will not do. Fetching Python @@python_version." >&2
  install_with_fetched_python
fi
if [ -n "$teaches_python" ]; then
  QUESTIONER_TRUST_PYTHON=@@trust "$home/venv/bin/python" -P -m questioner.course.exports check-python "$here"
fi
if [ -n "$java_release" ]; then
  ln -sfn "/usr/lib/jvm/java-$java_release-openjdk-$(dpkg --print-architecture)" "$home/jdk"
  JAVA_HOME=$home/jdk "$home/venv/bin/python" -P -m questioner.course.exports prepare "$here" @@libraries
fi
