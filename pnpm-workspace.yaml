packages:
  - packages/*
  - examples
  - tooling

# The tools are declared in tooling/package.json and run from the root.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - fast-check
  - publint
  - vitest
