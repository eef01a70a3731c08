# shellcheck shell=bash disable=SC2034
# The platforms of a release, which have names such as linux-x86_64.

# The oldest glibc that Rust supports, which is that of CentOS 7.
GLIBC=2.17
MACHINE=$(uname -m | sed s/arm64/aarch64/)
# The file in each piece that holds the licences of the libraries in it. The packages list it as LICENSE*.
NOTICES=LICENSE-THIRD-PARTY.txt

rust_target() {
    case $1 in
        linux-*) echo "${1#*-}-unknown-linux-gnu" ;;
        windows-*) echo "${1#*-}-pc-windows-gnu" ;;
        macos-*) echo "${1#*-}-apple-darwin" ;;
    esac
}
