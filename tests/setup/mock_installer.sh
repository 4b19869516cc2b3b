#!/usr/bin/env bash
# Stands in for micromamba, mamba or conda. Its "toolchain" builds a gloam that reports how it was called.
set -euo pipefail

echo "${0##*/} $*" >>"$MOCK_LOG"
echo "installer chatter"
until [[ $1 == --prefix ]]; do shift; done
prefix=$2
mkdir -p "$prefix/bin"
[[ -z ${MOCK_FAIL:-} ]] || exit 1

cat >"$prefix/bin/cmake" <<'END'
#!/usr/bin/env bash
echo "build chatter"
mkdir -p build/release/bin
touch build/release/build.ninja
printf '#!/usr/bin/env bash\necho "gloam $* in $PWD"\nexit ${MOCK_STATUS:-0}\n' >build/release/bin/gloam
chmod +x build/release/bin/gloam
END
echo '#!/usr/bin/env bash' >"$prefix/bin/ninja"
chmod +x "$prefix/bin/cmake" "$prefix/bin/ninja"
