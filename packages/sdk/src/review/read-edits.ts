import type { FileEdit } from '@codemap/core'
import { maskSecrets, stripComments } from '@codemap/extract/internal'
import type { LineEdit } from '@codemap/rank/internal'
import { textOf } from '../files/file-source.js'
import type { Versions } from '../hosts/host.js'
import type { Snapshot } from '../snapshot.js'

/** Both texts of each changed file, with its comments and secrets blanked, and a note for each that could not be read. */
export async function readEdits({ before, after, files }: Versions): Promise<{ edits: FileEdit[]; unread: string[] }> {
  const problems = new Map<string, string>()
  const read = async ({ source, wants }: Snapshot): Promise<Map<string, string>> => {
    const present = new Set(source.paths)
    const texts = new Map<string, string>()
    for await (const content of source.read(files.filter((path) => present.has(path) && wants(path)))) {
      const [{ path }, text] = [content, textOf(content)]
      if ('skipped' in content) problems.set(path, content.skipped.message)
      else if (text !== undefined) texts.set(path, await codeOf(path, text))
    }
    return texts
  }
  const [old, now] = await Promise.all([read(before), read(after)])
  return {
    edits: files
      .filter((path) => !problems.has(path) && (old.has(path) || now.has(path)))
      .map((path) => ({ path, before: old.get(path), after: now.get(path) })),
    unread: [...problems].map(([path, problem]) => `${path} was not checked: ${problem}`),
  }
}

/** A file's text with its comments and secrets blanked. */
export async function codeOf(path: string, text: string): Promise<string> {
  return maskSecrets(path, await stripComments({ path, text }))
}

/** Comparing lines takes time by the square of this. A file that differs in more was rewritten, and shows no pattern. */
const MOST_CHANGED_LINES = 1000

export async function withHunks(edits: readonly FileEdit[]): Promise<LineEdit[]> {
  if (edits.length === 0) return []
  // The package's index would load twenty files.
  const { structuredPatch } = await import('diff/lib/patch/create.js')
  const options = { context: 0, ignoreWhitespace: true, maxEditLength: MOST_CHANGED_LINES }
  const marked = (lines: string[], mark: string): string[] =>
    lines.flatMap((line) => (line[0] === mark ? line.slice(1) : []))
  return edits.map((edit) => {
    const patch = structuredPatch('', '', edit.before ?? '', edit.after ?? '', '', '', options)
    const hunks = (patch?.hunks ?? []).map(({ newStart, lines }) => ({
      line: newStart,
      removed: marked(lines, '-'),
      added: marked(lines, '+'),
    }))
    return { ...edit, hunks }
  })
}
