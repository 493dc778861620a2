import { formatId, openRepo, type Repo } from '@codemap/sdk'
import type { Command } from 'commander'
import type { Flags } from './flags.js'
import { count, describeDiagnostic, type Listing, printJson, printListing, progressLine, warn } from './output.js'

const MOST_WARNINGS = 3

/**
 * Makes a command's action: opens the repository, gets the result, and prints it as JSON or through `describe`. A
 * string from `describe` is printed as it is.
 */
export function withRepo<Result extends object>(
  answer: (repo: Repo, args: string[], flags: Flags) => Result | Promise<Result>,
  describe: ((result: Result) => Listing | string) | undefined,
): (this: Command) => Promise<void> {
  return async function () {
    const flags = this.optsWithGlobals<Flags>()
    const isStatus = this.name() === 'status'
    const progress = progressLine()
    const cache = flags.cache && (isStatus ? 'read-only' : true)
    const repo = await openRepo(flags.root, { cache, cacheDir: flags.cacheDir, onProgress: progress.update }).finally(
      progress.clear,
    )
    try {
      if (!isStatus) warnOfGaps(repo)
      const result = await answer(repo, this.args, flags)
      const output = flags.json ? undefined : describe?.(result)
      if (output === undefined) printJson(result)
      else if (typeof output === 'string') process.stdout.write(output)
      else printListing(output, flags)
    } finally {
      await repo.close()
    }
  }
}

function warnOfGaps({ graph, diagnostics: all, root }: Repo): void {
  // Tests often hold broken code on purpose, and are read as far as possible anyway.
  const diagnostics = all.filter(
    ({ file, code }) => code !== 'syntax-error' || graph.node(formatId(file))?.role !== 'test',
  )
  for (const diagnostic of diagnostics.slice(0, MOST_WARNINGS)) warn(describeDiagnostic(diagnostic))
  if (diagnostics.length > MOST_WARNINGS)
    warn(`${count(diagnostics.length - MOST_WARNINGS, 'more file')} with problems; \`codemap status\` lists them`)
  if (graph.nodeCount === 0)
    warn(`no TypeScript, JavaScript, Python, Java, Go or Rust files in ${root}; pass a repository's folder with --root`)
}
