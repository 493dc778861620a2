/** Names that new code uses and nothing defines, each reported at the file that should define it. */
import type { CodeNode, Finding } from '@codemap/core'
import { wordsOf } from '@codemap/core/internal'
import { baseNameOf, folderOf } from '../folders.js'
import type { Comparison } from './comparison.js'
import { quote } from './fate.js'
import type { Use } from './side.js'
import { isUsedFromOutside, spell, standingOf } from './standing.js'

export function findUndefinedUses(comparison: Comparison): Finding[] {
  const { before, after } = comparison
  const findings = new Map<string, Finding>()
  for (const { now, was } of comparison.uses) {
    if (was || (now.targets.length > 0 && !now.guessed) || now.unit.dialect.traits.namesOnly) continue
    const { name, file, line, unit } = now
    const { kind, holders } = standingOf(after, now)
    // In these module systems, a package's files list all its names.
    const isClosed = unit.dialect.traits.modules === 'directories'
    const isLacking =
      kind === 'absent' ||
      (kind === 'inherited' && isUnheardOf(comparison, name, holders)) ||
      (kind === 'unbound' && isClosed && !hasWildcardImport(now))
    if (!isLacking || !/^\p{L}/u.test(name)) continue
    const homes = kind === 'unbound' ? packageOf(comparison, file) : holders
    if (homes.length === 0 || !homes.every((home) => comparison.isComplete(home.file))) continue
    if (before.graph.symbolsNamed(name).some((node) => homes.some((home) => home.id === node.parent))) continue
    if (kind === 'unbound' ? isBuiltIn(comparison, name) : !isSurelyAbsent(comparison, now, homes[0])) continue
    const home = likeliestHome(comparison, now, homes)
    const what = home.kind === 'file' ? (homes.length > 1 ? 'this package' : 'this file') : quote(home)
    const message = `${what} has no \`${name}\`, which ${file}:${line} uses`
    const key = `${home.id} ${name}`
    if (!findings.has(key))
      findings.set(key, { kind: 'missing', file: home.file, line: home.line ?? 1, message, cause: { file, line } })
  }
  return [...findings.values()]
}

/** A value may be of a subtype, or gain members as it runs. Then the name is defined, or was used, somewhere. */
function isSurelyAbsent({ before, after }: Comparison, use: Use, holder: CodeNode): boolean {
  const { name, unit, isCall } = use
  if (holder.kind === 'file' || unit.dialect.traits.implicitInterfaces) return true
  // A mixin calls on itself what another one brings.
  const isPlainCall = isCall && holder.kind === 'class' && !spell(use).startsWith(`self.${name}`)
  if (isPlainCall && after.graph.edgesTo(holder.id, ['inherits']).length === 0) return true
  return after.graph.symbolsNamed(name).length === 0 && [...before.graph.openCalls({ name })].length === 0
}

/** A library's base class may have any member, but a name of several words that no file had is unlikely to be one. */
function isUnheardOf({ before, after }: Comparison, name: string, holders: CodeNode[]): boolean {
  if (wordsOf(name).length < 2 || holders.some(({ kind }) => kind === 'file') || before.filesWith(name).length > 0)
    return false
  // A new file, such as a migration, may define it in a way of its own.
  return after.filesWith(name).every((path) => before.fileAt(path) && !holders.some(({ file }) => file === path))
}

/** The names that a language predeclares are single words in lower case. */
function isBuiltIn({ before }: Comparison, name: string): boolean {
  return /^[a-z\d]+$/.test(name) || isUsedFromOutside(before, name, 'unbound')
}

function hasWildcardImport({ unit }: Use): boolean {
  return unit.code.imports.some(({ names }) => names.some(({ name, alias }) => name === '*' && !alias))
}

function packageOf({ after }: Comparison, file: string): CodeNode[] {
  const language = after.view(file)?.fileNode.language
  return after.graph.files().filter((node) => node.language === language && folderOf(node.file) === folderOf(file))
}

/** Of the files of a package, the one whose name and symbols are most like the name that is used. */
function likeliestHome({ after, edited }: Comparison, use: Use, homes: CodeNode[]): CodeNode {
  if (homes.length === 1) return homes[0]
  const words = new Set(wordsOf(use.name))
  const share = (text: string, among = words): number => {
    const own = wordsOf(text)
    return own.filter((word) => among.has(word)).length / Math.max(own.length, among.size)
  }
  const stemOf = (path: string): string => baseNameOf(path).replace(/(_test)?\.\w+$/, '')
  const isTest = after.view(use.file)?.record.role === 'test'
  const score = ({ file, role }: CodeNode): number =>
    Math.max(0, ...after.graph.symbolsIn(file).map(({ name }) => share(name))) +
    share(stemOf(file)) +
    (file === use.file ? -1 : share(stemOf(file), new Set(wordsOf(stemOf(use.file))))) -
    (role === 'test' ? (isTest ? 0.3 : 2) : 0) -
    (edited.has(file) ? 0.5 : 0)
  return homes.map((home) => ({ home, score: score(home) })).sort((a, b) => b.score - a.score)[0].home
}
