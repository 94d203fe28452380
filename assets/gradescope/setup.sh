#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail

root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
packages=(@PACKAGES@)
git_url=@GIT_URL@
git_revision=@GIT_REVISION@

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends "${packages[@]}"

if [ -n "$git_url" ]; then
  curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
  "$HOME/.cargo/bin/cargo" install --locked --git "$git_url" ${git_revision:+--rev "$git_revision"} \
    --root "$root/source" corrige
fi

chmod +x "$root/source/bin/corrige"
# A binary that cannot run on this image fails the build, not a student's submission.
"$root/source/bin/corrige" doctor
