name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      - run: sudo apt-get update && sudo apt-get install -y redis-server
      - run: .ci/run

  installs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      - run: npm ci && npm run test:install

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      # A smoke test that is skipped would prove nothing.
      REQUIRE_ELECTRON: '1'
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - run: npm ci && npx install-electron && npm run build
      - name: Smoke test, on a virtual display
        if: runner.os == 'Linux'
        run: |
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox
          xvfb-run npx playwright test desktop
      - name: Smoke test
        if: runner.os != 'Linux'
        run: npx playwright test desktop
      - run: npm run package
      - name: Smoke test of the installed .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y ./release/*.deb
          # The app stays open until the timeout ends it, so its status says nothing.
          xvfb-run timeout 30 espalier-studio > opened.log || true
          grep 'Espalier is open' opened.log
      - uses: actions/upload-artifact@v4
        with:
          name: espalier-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.deb
            release/*.AppImage
            release/*.tar.gz
            release/*.dmg
            release/*.exe
