import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import type { Handlers } from '../../lowering/language.js'
import { importedName, type Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { homeOf } from './assignments.js'

export const importHandlers: Handlers = {
  future_import_statement: () => UNKNOWN,

  import_statement(node, at) {
    for (const item of node.fields('name')) {
      const specifier = dotted(item.field('name') ?? item)
      const alias = item.field('alias')?.text
      const module = at.module(specifier)
      const [top] = specifier.split('.')
      at.recordImport(item, specifier, [{ name: '*', alias: alias ?? top }], [module])
      homeOf(at).bindAlias(alias ?? top, alias ? module : at.module(top))
    }
    return UNKNOWN
  },

  import_from_statement(node, at) {
    const source = node.field('module_name')
    if (!source) return UNKNOWN
    const specifier = dotted(source)
    const module = at.module(specifier)
    if (node.child('wildcard_import')) {
      at.recordImport(source, specifier, [{ name: '*' }], [module])
      homeOf(at).open(module)
      return UNKNOWN
    }
    const names = node
      .fields('name')
      .map((item) => importedName(dotted(item.field('name') ?? item), item.field('alias')?.text))
    const values = names.map(({ name }): Ref => at.draft.member(module, name, Space.any))
    at.recordImport(source, specifier, names, [module, ...values])
    for (const [index, { name, alias }] of names.entries()) homeOf(at).bindAlias(alias ?? name, values[index])
    return UNKNOWN
  },
}

/** A module exports what `__all__` lists, or else its public definitions. A wildcard import sees no other names. */
export function recordExports(root: SyntaxNode, at: Place): void {
  const { draft } = at
  const assignments = root.children.flatMap(({ first }) => (first?.field('left')?.text === '__all__' ? [first] : []))
  const items = assignments.flatMap((assignment) => assignment.field('right')?.children ?? [])
  const listed = items.length > 0 && items.every((item) => item.type === 'string')
  const nameOf = (item: SyntaxNode): string => item.child('string_content')?.text ?? ''
  const names = new Set(items.map(nameOf))
  for (const binding of draft.lowered.scopes[0].bindings) {
    if (listed ? !names.has(binding.name) : binding.name.startsWith('_')) binding.private = true
  }
  if (listed) for (const item of items) at.recordExport(item, nameOf(item))
  else {
    for (const { name, parent, visibility, nameStart } of draft.symbols) {
      if (parent === undefined && visibility === 'public' && !name.startsWith('_'))
        draft.exports.push({ name, line: draft.source.lineAt(nameStart) })
    }
  }
}

function dotted(node: SyntaxNode): string {
  return node.text.replace(/[\s\\]/g, '')
}
