import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { importedName, type Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { declareItem, type Item, lowerItems, visibilityOf } from './items.js'

/** One name that a `use` tree brings in. */
interface Leaf {
  path: SyntaxNode[]
  alias?: string
  wildcard?: true
}

export const PATH_KEYWORDS: ReadonlySet<string> = new Set(['crate', 'self', 'super'])

export function lowerModule(item: Item): void {
  const { node, at, home } = item
  const name = node.field('name')
  const body = node.field('body')
  if (!name) return
  const { lowered } = at.draft
  if (body) {
    const { declaration, inside } = declareItem(item, 'namespace', 'module', Space.type, body)
    declaration.members = at.draft.addScope(-1)
    lowered.scopes[declaration.members].module = { name: item.attributes.path ?? name.text, outer: at.scope }
    const inner = inside.with({ scope: declaration.members, function: undefined, condition: undefined })
    lowerItems(body.children, { home: inner, at: inner })
    return
  }
  const { path } = item.attributes
  const { test, condition } = at.context
  const details = { ...(path && { path }), ...(test && { test }), ...(condition && { condition }) }
  const index = lowered.submodules.push({ scope: at.scope, name: name.text, ...details }) - 1
  const module = at.module(String(index))
  at.recordImport(name, `self::${name.text}`, [{ name: '*', alias: name.text }], [module])
  home.bindAlias(name.text, module, { space: Space.type, ...privacyOf(node) })
}

export function lowerExternCrate({ node, at, home }: Item): void {
  const name = node.field('name')
  if (!name) return
  const alias = (node.field('alias') ?? name).text
  const module = at.module(name.text === 'self' ? 'crate' : name.text)
  at.recordImport(name, name.text, [{ name: '*', alias }], [module])
  home.bindAlias(alias, module, { space: Space.type, ...privacyOf(node) })
}

export function lowerUse({ node, at, home }: Item): void {
  const privacy = privacyOf(node)
  for (const { path, alias, wildcard } of leavesOf(node.field('argument'), [])) {
    const names = path.map((segment) => segment.text)
    if (names.length > 1 && names.at(-1) === 'self') names.pop()
    if (names.length === 0) continue
    const name = wildcard ? '*' : names[names.length - 1]
    const prefix = wildcard ? names : names.slice(0, -1)
    const container = prefix.length > 0 ? lowerPath(prefix, Space.type, at) : UNKNOWN
    const value = wildcard
      ? container
      : prefix.length > 0
        ? at.draft.member(container, name, Space.any)
        : lowerPath(names, Space.any, at)
    at.recordImport(path[path.length - 1], prefix.join('::') || name, [importedName(name, alias)], [container, value])
    if (!privacy.private) at.recordExport(node, alias ?? name, prefix.join('::'))
    if (wildcard)
      home.open(value, names.every((segment) => PATH_KEYWORDS.has(segment)) ? { ...privacy, trusted: true } : privacy)
    // In `use log::log` the new name must not hide the start of its own path, nor a module in `use crate::log::log`.
    else if ((alias ?? name) !== names[0] && !(prefix.includes(alias ?? name) && declaresModule(at, alias ?? name)))
      home.bindAlias(alias ?? name, value, privacy)
    else if (prefix.length > 0) home.bindAlias(name, value, { ...privacy, space: Space.any & ~Space.type })
  }
}

/** The declaration may come further down, so the text is asked. */
function declaresModule({ draft }: Place, name: string): boolean {
  return draft.source.text.includes(`mod ${name};`) || draft.source.text.includes(`mod ${name} {`)
}

function lowerPath(names: string[], space: number, at: Place): Ref {
  const keywords = names.filter((name) => PATH_KEYWORDS.has(name))
  const start =
    keywords.length > 0
      ? at.module(keywords.join('::'))
      : at.draft.add({ form: 'name', name: names[0], scope: at.scope, space, early: true })
  return names.slice(keywords.length || 1).reduce((of, name) => at.draft.member(of, name, space), start)
}

function leavesOf(node: SyntaxNode | undefined, prefix: SyntaxNode[]): Leaf[] {
  switch (node?.type) {
    case undefined:
      return []
    case 'use_list':
      return node.children.flatMap((child) => leavesOf(child, prefix))
    case 'scoped_use_list':
      return leavesOf(node.field('list'), [...prefix, ...segmentsOf(node.field('path'))])
    case 'use_as_clause':
      return [{ path: [...prefix, ...segmentsOf(node.field('path'))], alias: node.field('alias')?.text }]
    case 'use_wildcard':
      return [{ path: [...prefix, ...segmentsOf(node.first)], wildcard: true }]
    default:
      return [{ path: [...prefix, ...segmentsOf(node)] }]
  }
}

function segmentsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return []
  return node.type === 'scoped_identifier' ? node.children.flatMap(segmentsOf) : [node]
}

function privacyOf(node: SyntaxNode): { private?: true } {
  return visibilityOf(node) === 'private' ? { private: true } : {}
}
