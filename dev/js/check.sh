#!/usr/bin/env bash
# Lints the view's JavaScript and checks its JSDoc types. It needs Node 20 or later.
set -euo pipefail
cd "$(dirname "$0")"
if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
	npm ci --ignore-scripts --no-audit --no-fund
	# A package may ship Go files, which gofmt and go vet would take for ours.
	find node_modules -name '*.go' -delete
fi
cd ../..
dev/js/node_modules/.bin/eslint --config dev/js/eslint.config.js --max-warnings 0 view/page dev/js/eslint.config.js
dev/js/node_modules/.bin/tsc --project dev/js
