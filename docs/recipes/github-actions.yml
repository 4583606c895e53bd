name: Models
on: [push, pull_request]
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.6
      - name: Install mops
        env:
          MOPS_GIT_URL: ${{ vars.MOPS_GIT_URL }}
        run: |
          git clone --quiet --depth 1 "$MOPS_GIT_URL" "$RUNNER_TEMP/mops"
          deno install --global --allow-read --no-prompt --name mops --root "$RUNNER_TEMP" "$RUNNER_TEMP/mops/cli.ts"
      - name: Validate the models
        run: |
          "$RUNNER_TEMP/bin/mops" validate --recursive --format github .
