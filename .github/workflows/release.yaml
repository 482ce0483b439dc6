# On a version tag: builds the server for each platform, and releases archives, VS Code packages and the npm package.
# Each store is published to only when its token is set as a secret: NPM_TOKEN, VSCE_PAT, OVSX_PAT.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since its glibc is the oldest that the program will run on.
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2022, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      BINARY: target/release/looplens${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo build --release --locked --package looplens
      - name: Predict a race with the built program
        run: node tests/packages/main-job.mjs "$BINARY"
      - name: Make the archive
        run: |
          mkdir out stage
          cp "$BINARY" LICENSE README.md stage
          cd stage
          if [[ $PLATFORM == win32-* ]]; then
            7z a "../out/looplens-$PLATFORM.zip" ./*
          else
            tar -czf "../out/looplens-$PLATFORM.tar.gz" -- *
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            out
            stage/looplens*

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          path: built
      - run: npm ci --prefix editors/vscode
      # Every vsix is packaged on Linux, which keeps the program's execute bit.
      - name: Package
        run: |
          mkdir out
          cp built/*/out/* out
          binaries=()
          for binary in built/*/stage/looplens*; do
            platform=$(cut -d/ -f2 <<<"$binary")
            binaries+=("$platform=$binary")
            node editors/vscode/scripts/package.mjs --server "$binary" --target "$platform" --out "out/looplens-$platform.vsix"
          done
          node editors/vscode/scripts/package.mjs --out out/looplens-no-server.vsix
          node npm/assemble.mjs npm-package "${binaries[@]}"
          npm pack ./npm-package --pack-destination out
          cd out
          sha256sum looplens* >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: out
      - name: Check that every version is the tag's
        if: github.ref_type == 'tag'
        run: |
          chmod +x built/linux-x64/stage/looplens
          test "$(built/linux-x64/stage/looplens --version)" = "looplens ${GITHUB_REF_NAME#v}"
          for manifest in npm/package.json editors/vscode/package.json; do
            test "v$(jq -r .version "$manifest")" = "$GITHUB_REF_NAME"
          done
      - name: Publish
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
        run: |
          gh release create "$GITHUB_REF_NAME" out/* --verify-tag --generate-notes
          if [[ -n $NPM_TOKEN ]]; then
            registry=$(npm config get registry)
            npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
            npm publish ./out/looplens-*.tgz
          fi
          if [[ -n $VSCE_PAT ]]; then editors/vscode/node_modules/.bin/vsce publish --packagePath out/*.vsix; fi
          if [[ -n $OVSX_PAT ]]; then npx --yes ovsx publish --packagePath out/*.vsix; fi
