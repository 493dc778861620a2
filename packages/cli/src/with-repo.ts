import { formatId } from '@codemap/core'
import { renderListing } from '@codemap/disclose/internal'
import type { Repo } from '@codemap/sdk'
import { openRepo } from '@codemap/sdk/internal'
import type { Command } from 'commander'
import { type Flags, flagsOf } from './flags.js'
import { loadPlugins } from './load-plugins.js'
import { count, describeDiagnostic, type Listing, printJson, progressLine, warn } from './output.js'
import { tuneEngine } from './tune-engine.js'

const MOST_WARNINGS = 3

/**
 * Makes a command's action: opens the repository, gets the result, and prints it as JSON or through `describe`. A
 * string from `describe` is printed as it is.
 */
export function withRepo<Result extends object | undefined>(
  answer: (repo: Repo, args: string[], flags: Flags) => Result | Promise<Result>,
  describe: ((result: Result, flags: Flags) => Listing | string) | undefined,
): (this: Command) => Promise<void> {
  return async function () {
    const flags = flagsOf(this)
    const isStatus = this.name() === 'status'
    const progress = progressLine()
    tuneEngine(0)
    const repo = await openRepo(flags.root, {
      cache: flags.cache && (isStatus ? 'read-only' : true),
      cacheDir: flags.cacheDir,
      plugins: await loadPlugins(flags.plugin),
      update: isStatus ? 'never' : 'once',
      onProgress(step) {
        if (step.stage === 'extract' && step.done === 0) tuneEngine(step.total)
        progress.update(step)
      },
    }).finally(progress.clear)
    const attempt = async (): Promise<Result> => {
      if (!isStatus) warnOfGaps(repo, this.name() !== 'search')
      return answer(repo, this.args, flags)
    }
    try {
      const result = await attempt().catch(async (error) => {
        if (error?.code !== 'index-damaged') throw error
        await repo.refresh()
        return attempt()
      })
      if (result === undefined) return
      const output = flags.json ? undefined : describe?.(result, flags)
      if (output === undefined) printJson(result)
      else if (typeof output === 'string') process.stdout.write(output)
      else process.stdout.write(renderListing(output, flags))
    } finally {
      await repo.close()
    }
  }
}

function warnOfGaps({ graph, diagnostics: all, root, lastUpdate }: Repo, needsSource: boolean): void {
  if (lastUpdate.notStored)
    warn(
      `the index was not stored (${lastUpdate.notStored}), so the next run builds it again; pass another --cache-dir`,
    )
  // A file with a syntax error is read as far as possible, so that is said once. Tests often have one on purpose.
  const changed = new Set([...lastUpdate.changed, ...(lastUpdate.changedText ?? [])])
  const diagnostics = all.filter(({ file, code }) => {
    const role = graph.node(formatId(file))?.role
    // Nor does a skipped bundle leave a gap in most answers.
    return (
      (code !== 'syntax-error' && role !== 'generated' && role !== 'vendored') || (changed.has(file) && role !== 'test')
    )
  })
  for (const diagnostic of diagnostics.slice(0, MOST_WARNINGS)) warn(describeDiagnostic(diagnostic))
  if (diagnostics.length > MOST_WARNINGS)
    warn(`${count(diagnostics.length - MOST_WARNINGS, 'more file')} with problems; \`codemap status\` lists them`)
  if (needsSource && graph.files().length === 0)
    warn(`no source files of a supported language in ${root}; pass a repository's folder with --root`)
}
