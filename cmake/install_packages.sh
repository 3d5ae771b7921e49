#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing. Elsewhere it does nothing.
set -euo pipefail
command -v dpkg-query >/dev/null || exit 0

missing=()
for package in "$@"; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
((EUID == 0)) || apt=(sudo "${apt[@]}")
echo "Installing ${missing[*]}"
"${apt[@]}" update -qq
"${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}"
