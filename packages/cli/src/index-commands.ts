/** The commands that look after the stored index. */

import { printable } from '@codemap/core/internal'
import type { Repo, Status, Update } from '@codemap/sdk'
import type { Command } from 'commander'
import { countFlag, type Flags } from './flags.js'
import { count, describeDiagnostic, type Listing, warn } from './output.js'
import { describeOverlay } from './overlay-commands.js'
import { withRepo } from './with-repo.js'

const MOST_NAMED = 3
const MOST_LEFT_OUT = 6

export function addIndexCommands(program: Command): void {
  program
    .command('index')
    .description('build the index, or bring it up to date')
    .action(withRepo((repo) => repo.lastUpdate, describeUpdate))

  program
    .command('status')
    .description('whether the index is fresh, what is in it, and every skipped file; it updates nothing')
    .action(withRepo((repo) => repo.status(), describeStatus))

  program
    .command('watch')
    .description('keep the index current until interrupted')
    .addOption(countFlag('--debounce', 'milliseconds of quiet before an update (default: 100)', 100))
    .action(withRepo((repo, _, flags) => watchUntilStopped(repo, flags), undefined))
}

/** Prints a line for each update, which with `--json` is one JSON object. */
async function watchUntilStopped(repo: Repo, { json, debounce }: Flags): Promise<undefined> {
  const print = (update: Update): boolean =>
    process.stdout.write(json ? `${JSON.stringify(update)}\n` : describeUpdate(update))
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve))
  repo.watch({
    debounce,
    onUpdate(update) {
      if (update.notStored) warn(`the index was not stored (${update.notStored})`)
      print(update)
    },
    onError: ({ message }) => warn(message),
  })
  print(repo.lastUpdate)
  warn(`watching ${repo.root}; press Ctrl-C to stop`)
  await stopped
}

function describeUpdate({ changed, changedText = [], parsed, resolved }: Update): string {
  const code = changed.length > 0 ? [`Indexed ${nameSome(changed)}: ${parsed} parsed, ${resolved} resolved.`] : []
  const texts = changedText.length > 0 ? [`Read ${nameSome(changedText)} as text.`] : []
  return `${printable([...code, ...texts].join(' ') || 'The index is current.')}\n`
}

function nameSome(paths: string[]): string {
  return paths.length > MOST_NAMED ? count(paths.length, 'file') : paths.join(', ')
}

function describeStatus(status: Status): Listing {
  const { root, commit, signature, languages, symbols, edges, diagnostics, levels, leftOut } = status
  const read = Object.entries(status.formats).map(([format, files]) => `${files} ${format}`)
  const rows = Object.entries(languages).map(([name, { files, calls }]) => {
    const total = Object.values(calls).reduce((sum, sites) => sum + sites, 0)
    const shares = Object.entries(calls).map(([outcome, sites]) => `${((100 * sites) / total).toFixed(1)}% ${outcome}`)
    return `${name}: ${count(files, 'file')}, ${count(total, 'call')}${total > 0 ? `: ${shares.join(', ')}` : ''}`
  })
  return {
    lines: [
      `${root}${commit ? ` at ${commit.slice(0, 12)}` : ''}`,
      describeFreshness(status),
      `${count(symbols, 'symbol')}, ${count(edges, 'edge')}, signature ${signature}`,
      `${count(levels.source, 'source file')}, ${levels.structure} with structure, ${levels.text} as plain text`,
      ...rows,
      ...(read.length > 0 ? [`readers: ${read.join(', ')}`] : []),
      ...leftOut.map(({ reason, files }) => {
        const more = files.length > MOST_LEFT_OUT ? ` and ${files.length - MOST_LEFT_OUT} more; --json lists them` : ''
        return `${reason}: ${files.slice(0, MOST_LEFT_OUT).join(', ')}${more}`
      }),
      ...status.overlays.filter(({ problem }) => !problem).map((overlay) => `overlay ${describeOverlay(overlay)}`),
      ...diagnostics.map(describeDiagnostic),
    ],
  }
}

function describeFreshness({ fresh, stored, changed }: Status): string {
  if (changed.length > 0) return `stale: ${nameSome(changed)} changed; any other command updates the index`
  if (stored) return 'fresh'
  return fresh ? 'fresh, and not stored' : 'stale: no usable index is stored, so these figures come from the files'
}
