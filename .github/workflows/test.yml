name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The last version listed is the one that Maven uses.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      - name: Run the tests and the linters
        run: scripts/test -Plint,long
      - name: Install as a new user would, and run on Java 17 and 25
        run: scripts/check-install "$JAVA_HOME_17_X64" "$JAVA_HOME_25_X64"
