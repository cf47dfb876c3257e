name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:3.15-bookworm # Debian, whose chromium is an ordinary package
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
