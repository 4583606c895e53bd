name: Models
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The merge of the pull request, and its base.
          fetch-depth: 2
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.6
      - name: Install mops
        env:
          MOPS_GIT_URL: ${{ vars.MOPS_GIT_URL }}
        run: |
          git clone --quiet --depth 1 "$MOPS_GIT_URL" "$RUNNER_TEMP/mops"
          deno install --global --allow-read --allow-run=git --allow-env=MPS_HOME --no-prompt --name mops --root "$RUNNER_TEMP" "$RUNNER_TEMP/mops/cli.ts"
      - name: Check the models
        run: |
          "$RUNNER_TEMP/bin/mops" check --since HEAD^ --format github
