import { once } from 'node:events'
import { printable } from '@codemap/core/internal'
import type { Diagnostic, Progress } from '@codemap/sdk'

export { count, type Listing } from '@codemap/disclose/internal'

/** The text of an answer that was fitted to a budget, with a warning if none of it fit. */
export function textOf({ text }: { text: string }): string {
  if (text === '') warn('the budget has no room for even one line; pass a larger --budget')
  return text
}

/** Prints an object whose lists may be too long for one string: each of their entries gets a line of its own. */
export function printJson(result: object): void {
  let chunk = '{'
  for (const [index, [key, value]] of Object.entries(result)
    .filter(([, field]) => field !== undefined)
    .entries()) {
    chunk += `${index > 0 ? ',' : ''}\n${JSON.stringify(key)}:${Array.isArray(value) ? '[' : JSON.stringify(value)}`
    if (!Array.isArray(value)) continue
    for (const [position, entry] of value.entries()) {
      chunk += `${position > 0 ? ',' : ''}\n${JSON.stringify(entry)}`
      if (chunk.length < 1 << 20) continue
      process.stdout.write(chunk)
      chunk = ''
    }
    chunk += ']'
  }
  process.stdout.write(`${chunk}\n}\n`)
}

/** Settles when the reader has room for more, so that a long output does not pile up in memory. */
export async function printAndWait(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

const MOST_CANDIDATES = 30

/** What an error offers instead, one to a line, with a count of those left out. */
export function candidateLines(candidates: string[]): string[] {
  const more = candidates.length - MOST_CANDIDATES
  return more > 0 ? [...candidates.slice(0, MOST_CANDIDATES), `… ${more} more`] : candidates
}

export function describeDiagnostic({ file, line, message }: Diagnostic): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`
}

export function warn(message: string): void {
  console.error(`codemap: ${printable(message)}`)
}

const QUIET_MS = 300
const REDRAW_MS = 100

/** A line on the terminal that shows long work. It does nothing when stderr is a pipe or a file. */
export function progressLine(): { update(progress: Progress): void; clear(): void } {
  let next = performance.now() + QUIET_MS
  let drawn = false
  return {
    update({ stage, done, total }) {
      if (!process.stderr.isTTY || performance.now() < next) return
      next = performance.now() + REDRAW_MS
      drawn = true
      process.stderr.write(`\r\x1b[K${stage === 'extract' ? 'Reading' : 'Resolving'} ${done} of ${total} files`)
    },
    clear() {
      if (drawn) process.stderr.write('\r\x1b[K')
    },
  }
}
