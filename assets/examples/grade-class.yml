# Grades every pull request of an exam repository on several machines, and joins the results.
# Copy it to .github/workflows/ in a PRIVATE repository that holds your corrige.yaml: its logs and files show marks.
name: grade the class

on:
  workflow_dispatch:
    inputs:
      repository:
        description: The public exam repository, as OWNER/REPO
        required: true

permissions:
  contents: read

jobs:
  # One copy of the class for all the shards: `corrige merge` refuses parts that saw different work.
  collect:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      # Built here, so that the shards find it in the cache.
      - uses: REPLACE__ME/corrige@REPLACE__ME # Replace with the repository and tag of corrige, in all three jobs.
      - name: Fetch the pull requests and the times at which they were opened
        env:
          GH_TOKEN: ${{ github.token }}
          EXAM: ${{ inputs.repository }}
        run: |
          git clone --quiet --mirror "$GITHUB_SERVER_URL/$EXAM" exam.git
          gh pr list --repo "$EXAM" --state all --limit 5000 --json number,createdAt,author > times.json
          tar -cf class.tar exam.git times.json
      - uses: actions/upload-artifact@v6
        with:
          name: class
          path: class.tar
          retention-days: 1

  grade:
    needs: collect
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: REPLACE__ME/corrige@REPLACE__ME
      - uses: actions/download-artifact@v7
        with:
          name: class
      - name: Grade one shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # Exit code 3 leaves a submission marked `error`. The shard is still whole, and the merge reports it.
        run: |
          tar -xf class.tar
          corrige grade corrige.yaml exam.git --pull-requests --server-times times.json \
            --shard "$SHARD" --out shard > shard.log 2>&1 || test $? -eq 3
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            shard/results.json
            shard.log
          retention-days: 1

  merge:
    needs: grade
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: REPLACE__ME/corrige@REPLACE__ME
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - name: Join the shards
        # The table holds names that students chose, so it goes to a file, where it cannot be read as a command.
        run: corrige merge shards/*/shard --out results > table.txt
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: results
          path: |
            results
            table.txt
