name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
  id-token: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: v2.9.6
      - name: Test
        run: |
          test "v$(deno task --quiet mops --version)" = "$GITHUB_REF_NAME"
          deno install --frozen
          deno task test
      - name: Cross-compile
        run: |
          mkdir -p dist/release
          for target in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin} x86_64-pc-windows-msvc; do
            deno task compile:to "dist/$target/mops" --target "$target"
            cp LICENSE "dist/$target"
            case "$target" in
              *windows*) zip --junk-paths "dist/release/mops-$target.zip" "dist/$target"/* ;;
              *) tar -czf "dist/release/mops-$target.tar.gz" -C "dist/$target" mops LICENSE ;;
            esac
          done
          cd dist/release && sha256sum mops-* > SHA256SUMS
      - name: Try the Linux binary
        run: .ci/try-binary dist/x86_64-unknown-linux-gnu/mops
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md dist/release/*
      - name: Publish to JSR
        run: deno publish
