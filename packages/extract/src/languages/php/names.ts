/**
 * A name's meaning follows from the file's text alone, so each is spelled out in full and then looked for in its
 * namespace.
 *
 * @module
 */
import { type Ref, Space, Specifier, UNKNOWN } from '@codemap/core/lowered'
import type { Draft } from '../../lowering/draft.js'
import { joinNames, offerToPackages, packageNamed, recordPublicSymbols } from '../../lowering/packages.js'
import { importedName, type Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** The namespace that is being lowered. */
interface Namespace {
  name: string
  scope: number
  /** Full names by a space and an alias. */
  aliases: Map<string, string>
}

const current = new WeakMap<Draft, Namespace>()

export function lowerProgram(root: SyntaxNode, file: Place): void {
  const nameOf = (node: SyntaxNode): string => dotted(node.field('name')?.text ?? '')
  const names = root.childrenOf('namespace_definition').map(nameOf)
  const scopes = offerToPackages(file, names.length > 0 ? names : [''])
  // No name is looked for there, but it says which files a guess may lead to.
  for (const name of scopes.keys()) file.block().open(packageNamed(file, name))
  const enter = (name: string): unknown =>
    current.set(file.draft, { name, scope: scopes.get(name) ?? 0, aliases: new Map() })
  const at = file.block()
  enter('')
  for (const node of root.children) {
    if (node.type === 'namespace_definition') enter(nameOf(node))
    for (const each of node.type === 'namespace_definition' ? (node.field('body')?.children ?? []) : [node]) {
      if (each.type === 'namespace_use_declaration') lowerUse(each, at)
      else at.lower(each)
    }
  }
  recordPublicSymbols(file)
}

/** Where a class, function or constant is bound, however deeply its declaration is nested. */
export function namespaceAt(at: Place): Place {
  return at.with({ scope: current.get(at.draft)?.scope })
}

/** What a name, as it is written, denotes. A plain function or constant that the namespace lacks is a global one. */
export function named(written: string, at: Place, space: number): Ref {
  const { draft, context } = at
  if (space === Space.type && /^(self|static)$/i.test(written)) return draft.classOf(context.self ?? UNKNOWN)
  if (space === Space.type && written === 'parent') return draft.classOf(at.inherited())
  if (draft.source.text === draft.language.prelude) return draft.add({ form: 'builtin', name: written })
  const { name, aliases } = current.get(draft) as Namespace
  const [head, ...rest] = dotted(written).split('.')
  const alias = aliases.get(`${rest.length > 0 ? Space.type : space} ${head}`)
  if (written.startsWith('\\')) return byFullName(dotted(written), at, space)
  if (alias !== undefined || head === 'namespace') return byFullName([alias ?? name, ...rest].join('.'), at, space)
  const own = joinNames(name, dotted(written))
  if (space === Space.type || rest.length > 0 || name === '') return byFullName(own, at, space)
  return draft.first([draft.member(packageNamed(at, name), `=${head}`, space), byFullName(head, at, space)])
}

/** Records the use of a name at its last part. */
export function useNamed(node: SyntaxNode, at: Place, space: number): Ref {
  const token = node.type === 'qualified_name' || node.type === 'relative_name' ? node.last : node
  return at.use(space === Space.type ? 'type' : 'value', token, named(node.text, at, space))
}

export function lowerInclude(node: SyntaxNode, at: Place): Ref {
  const path = /^(?:__DIR__\s*\.\s*['"]\/|['"](?:\.\/)?)([^'"$]+\.php)['"]$/.exec(
    node.first?.text.replace(/^\(\s*|\s*\)$/g, '') ?? '',
  )?.[1]
  if (path) at.recordImport(node, path, [{ name: '*' }], [at.module(Specifier.file + path)])
  return at.lowerChildren(node)
}

function byFullName(fullName: string, at: Place, space: number): Ref {
  const cut = fullName.lastIndexOf('.')
  return at.draft.member(packageNamed(at, fullName.slice(0, Math.max(0, cut))), fullName.slice(cut + 1), space)
}

function dotted(written: string): string {
  return written.replace(/^\\|\s/g, '').replaceAll('\\', '.')
}

function lowerUse(node: SyntaxNode, at: Place): void {
  const group = node.field('body')
  const prefix = group ? dotted(node.child('namespace_name')?.text ?? '') : ''
  for (const clause of (group ?? node).childrenOf('namespace_use_clause')) {
    const says = (keyword: string): boolean => node.has(keyword) || clause.has(keyword)
    const space = says('function') ? Space.callable : says('const') ? Space.value : Space.type
    const segments = joinNames(prefix, dotted(clause.first?.text ?? '')).split('.')
    const [name, alias] = [segments[segments.length - 1], clause.field('alias')?.text]
    const outer = segments.slice(0, -1)
    current.get(at.draft)?.aliases.set(`${space} ${alias ?? name}`, segments.join('.'))
    const values = [packageNamed(at, outer.join('.')), byFullName(segments.join('.'), at, space)]
    at.recordImport(clause, outer.join('\\') || name, [importedName(name, alias)], values)
  }
}
