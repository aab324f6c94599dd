#!/usr/bin/env bash
# package.sh [conda|deb]...: builds the packages into build/packages. See docs/install.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/deps/provide.sh
source packaging/deps/provide.sh

output=$PWD/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints a conda requirement for each package whose libraries the given programs load.
conda_requirements() {
    local library name version build
    for library in $(for program; do patchelf --print-needed "$program"; done | sort -u); do
        grep -lF "\"lib/$library\"" "$conda_prefix"/conda-meta/*.json || true
    done | sort -u | sed -E 's|.*/(.*)-([^-]*)-([^-]*)\.json|\1 \2 \3|' |
        while read -r name version build; do
            case $name in
                libgcc | libstdcxx) echo "$name >=$version" ;;
                libtorch) echo "$name ==$version ${build%%_*}*" ;;
                *) echo "$name >=$version,$(cut -d. -f1,2 <<<"$version").*" ;;
            esac
        done
    # The system headers that the programs were compiled with.
    basename "$conda_prefix"/conda-meta/sysroot_*.json | sed -E 's/.*-(.*)-.*/__glibc >=\1/'
}

# shellcheck disable=SC2016
package_conda() (
    TORCHTRIAGE_DEPS=conda TORCHTRIAGE_BUILD=$PWD/build ./run build
    with_cache_lock conda_install "$conda_prefix-package" packaging/conda/tools.txt
    conda_select
    export PATH=$conda_prefix-package/bin:$PATH STAGE=$work/stage
    cmake --install build --prefix "$STAGE" --strip >/dev/null

    children=$STAGE/libexec/torchtriage
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$STAGE"/bin/*
    patchelf --force-rpath --set-rpath '$ORIGIN/../../lib' "$children/torchtriage-runner"
    patchelf --remove-rpath "$children/torchtriage-probe"
    conda_requirements "$STAGE"/bin/* "$children"/* | sed 's/^/    - /' |
        cat packaging/conda/recipe.yaml - >"$work/recipe.yaml"
    VERSION=$(build/bin/torchtriage --version | cut -d' ' -f2) rattler-build build --quiet \
        --recipe "$work/recipe.yaml" --output-dir "$work/channel" --test skip --package-format conda:9
    rm -rf "$output/conda"
    mkdir -p "$output/conda"
    cp -r "$work"/channel/{noarch,linux-*} "$output/conda"
)

package_deb() (
    TORCHTRIAGE_DEPS=apt TORCHTRIAGE_PRESET=deb TORCHTRIAGE_BUILD=$PWD/build-apt ./run build
    apt_install dpkg-dev file
    apt_select
    cpack --config build-apt/CPackConfig.cmake -B "$work/deb" >&2
    mkdir -p "$output"
    cp "$work"/deb/*.deb "$output"
)

kinds=("$@")
if [ $# = 0 ]; then
    if conda_tool >/dev/null; then kinds+=(conda); else say "No conda tool, so no conda package"; fi
    if have apt-get; then kinds+=(deb); else say "No apt, so no .deb"; fi
fi
[ ${#kinds[@]} -gt 0 ] || no_provider
for kind in "${kinds[@]}"; do
    [[ $kind =~ ^(conda|deb)$ ]] || fail "a package is conda or deb, not '$kind'"
    "package_$kind"
done
find "$output" -name '*.conda' -o -name '*.deb'
