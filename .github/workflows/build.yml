name: Test and build
on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Check the code
        if: runner.os == 'Linux'
        run: npm run check
      - name: Test, on the Electron in package-lock.json
        run: npm test
      - name: Build the installers
        run: npm run release
      - name: Pack the command line
        if: runner.os == 'Linux'
        run: npm pack --pack-destination dist
      - uses: actions/upload-artifact@v5
        with:
          name: lodestone-${{ runner.os }}
          path: |
            dist/Lodestone-*
            dist/lodestone-*.tgz
          if-no-files-found: error
