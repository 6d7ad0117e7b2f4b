#!/usr/bin/env bash
# Fails if the API is incompatible with the one in api.export.
# With the argument "record", it then records the present API there.
set -euo pipefail
cd "$(dirname "$0")/.."
module=$(go list -m)
apidiff=$(go -C dev tool -n apidiff)
export GOFLAGS="$(go env GOFLAGS) -trimpath"

# apidiff exits 0 whatever it finds. The examples are not API.
report=$("$apidiff" -m -incompatible dev/api.export "$module" 2>&1) || { echo "$report" >&2; exit 1; }
if grep -v -e '^Ignoring internal package' -e '^- \./examples/' -e "^- package $module/examples/" -e '^$' <<<"$report"; then
	echo "These changes would break programs written against a release." >&2
	exit 1
fi
if [ "${1:-}" = record ]; then
	"$apidiff" -m -w dev/api.export "$module"
fi
