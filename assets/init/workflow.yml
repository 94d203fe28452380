# Feedback on every pull request. A student can edit this file in their own pull request,
# so the mark that counts is the one from the instructor's own `corrige grade`.
name: corrige

on:
  pull_request:
  # These two only build corrige. A build cached on the default branch serves every pull request.
  push:
    paths: [.github/workflows/corrige.yml]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: corrige-${{ github.ref }}
  cancel-in-progress: true

jobs:
  feedback:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: REPLACE__ME/corrige@REPLACE__ME # Replace with the repository and tag of corrige.
        with:
          rubric: corrige.yaml
