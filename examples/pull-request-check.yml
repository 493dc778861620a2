# Copy this to .github/workflows/. It expects codemap among the project's development dependencies: see docs/install.md.
# Findings become annotations, and the whole review becomes the job's summary. It needs no token that can write.
name: Review

on: pull_request

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    env:
      RANGE: ${{ github.event.pull_request.base.sha }}...${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Annotate, and fail if something is broken
        run: npx --no codemap review --diff "$RANGE" --format github
      - name: Summarize
        if: ${{ !cancelled() }}
        run: npx --no codemap review --diff "$RANGE" --format markdown >> "$GITHUB_STEP_SUMMARY" || test $? -eq 1
