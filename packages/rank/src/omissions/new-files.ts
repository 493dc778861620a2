/** Folders that gain a file whenever some other file gains or loses a field, as a folder of migrations does. */
import type { Change, Commit, Finding } from '@codemap/core'
import { appendTo, filesHolding } from '@codemap/core/internal'
import type { Corpus, LineEdit } from './clues.js'
import { findFamilies } from './families.js'

const FIELDS = ['field', 'property', 'variable', 'constant', 'column']
/** A model's file also changes for other reasons than its fields, so the share need not be high. */
const LEAST = { commits: 2, share: 0.3, siblings: 0.5 }

export function findMissingNewFiles(
  edits: readonly LineEdit[],
  corpus: Corpus,
  commits: readonly Commit[],
  changes: readonly Change[],
): Finding[] {
  const findings = new Map<string, Finding>()
  const present = new Set(corpus.paths)
  // A folder that a tool fills may have a subfolder for each version or each database.
  const hasGained = (folder: string): boolean =>
    edits.some(({ path, before }) => before === undefined && path.startsWith(folder))
  for (const edit of edits) {
    const fields = changes.filter(
      ({ file, kind, subject }) => file === edit.path && kind === 'added' && FIELDS.includes(subject),
    )
    const families = fields.length > 0 ? findFamilies(edit) : []
    const family = families.find(({ kind, line }) => kind === 'sibling' && fields.some((field) => field.line === line))
    if (!family) continue
    const own = commits.filter(({ files }) =>
      files.some(({ path, status }) => path === edit.path && status === 'modified'),
    )
    for (const [folder, added] of foldersGrownBy(own)) {
      const examples = added.filter((path) => present.has(path))
      if (examples.length < LEAST.commits || added.length / own.length < LEAST.share || hasGained(folder)) continue
      const isThere = (text: string): boolean =>
        filesHolding(corpus.words, text).some((path) => path.startsWith(folder))
      const share = family.siblings.filter(({ text }) => isThere(text)).length / family.siblings.length
      const [{ text: name }] = family.added
      if (share < LEAST.siblings || isThere(name) || !isOnlyAddedTo(folder, commits)) continue
      const habit = `${added.length} of the ${own.length} commits that changed ${edit.path} added one`
      const message = `\`${name}\` may need a new file like this one in ${folder}: ${habit}`
      const cause = { file: edit.path, line: family.line }
      findings.set(folder, { kind: 'missing', file: examples[0], line: 1, message, cause })
    }
  }
  return [...findings.values()]
}

/** By folder, with its slash: one new file from each commit that added any, newest first. Numbered folders count as one. */
function foldersGrownBy(commits: readonly Commit[]): Map<string, string[]> {
  const grown = new Map<string, string[]>()
  for (const { files } of commits) {
    const added = files.filter(({ status }) => status === 'added').map(({ path }) => path)
    const folders = new Map(added.map((path) => [path.replace(/(?<=\/)v?\d[^/]*\/.*$|[^/]*$/, ''), path]))
    for (const [folder, path] of folders) if (folder !== '') appendTo(grown, folder, path)
  }
  return grown
}

/** Its files are written once, and seldom edited. */
function isOnlyAddedTo(folder: string, commits: readonly Commit[]): boolean {
  const count = (wanted: string): number =>
    commits.filter(({ files }) => files.some(({ path, status }) => status === wanted && path.startsWith(folder))).length
  return count('added') >= count('modified')
}
