#!/bin/sh
# Checks the models that a commit changes, as they are staged.
# Install it twice, as .git/hooks/pre-commit and as .git/hooks/pre-merge-commit.
set -eu
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
{
  git diff --cached --name-only -z --no-renames --diff-filter=d -- '*.mps'
  git ls-files -z -- '*.mpsr' '*.model'
} | git checkout-index -z --stdin --prefix="$staged/"
git diff --cached --name-only -z --no-renames | (cd "$staged" && mops validate --whole-model --files-from -)
