# shellcheck shell=bash
# Installing through the system's package manager, for scripts/test and .ci/run.

has() { command -v "$1" >/dev/null; }

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# install_package DESCRIPTION APT DNF PACMAN BREW
install_package() {
    echo "Missing: $1. Installing it with the system's package manager." >&2
    if has apt-get; then
        [[ -n "${apt_is_updated:-}" ]] || as_root apt-get update -qq
        apt_is_updated=1
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$2"
    elif has dnf; then
        as_root dnf install -y "$3"
    elif has pacman; then
        as_root pacman -S --noconfirm --needed "$4"
    elif has brew; then
        brew install "$5"
    else
        echo "No apt-get, dnf, pacman or brew here: install $1 yourself, then run this again." >&2
        return 1
    fi
}
