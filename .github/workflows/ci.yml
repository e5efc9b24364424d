name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Build the container
        run: docker build --tag gait-ci - <.ci/Dockerfile
      - name: Lint, build and test
        run: docker run --rm --volume "$PWD:/gait" gait-ci .ci/run
