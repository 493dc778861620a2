import { Space } from '@codemap/core/lowered'
import { holdsByDefault } from '../../lowering/conditions.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** A file's scope holds its imports and opens its package, where its own top-level names are bound too. */
export function lowerSourceFile(root: SyntaxNode, at: Place): void {
  const { lowered, source, symbols, exports } = at.draft
  lowered.namespace = root.child('package_clause')?.first?.text ?? ''
  lowered.exported = at.draft.addScope(-1)
  const constraint = /^\/\/go:build (.+)$/m.exec(source.header)?.[1]
  if (constraint && !isBuiltByDefault(constraint)) lowered.excluded = true
  at.open(at.module('.'), { trusted: true })
  for (const node of root.children) {
    if (node.type !== 'import_declaration') at.lower(node)
    else for (const spec of (node.child('import_spec_list') ?? node).children) lowerImport(spec, at)
  }
  for (const { name, parent, attachedTo, visibility, nameStart } of symbols) {
    if (parent === undefined && !attachedTo && visibility === 'public')
      exports.push({ name, line: source.lineAt(nameStart) })
  }
}

function lowerImport(spec: SyntaxNode, at: Place): void {
  const path = spec.field('path')
  if (!path) return
  const specifier = path.text.slice(1, -1)
  const module = at.module(specifier)
  const alias = spec.field('name')?.text ?? conventionalName(specifier)
  at.recordImport(path, specifier, alias === '_' ? [] : [alias === '.' ? { name: '*' } : { name: '*', alias }], [
    module,
  ])
  if (alias === '.') at.open(module)
  else at.bindAlias(alias, module, { space: Space.value | Space.type })
}

/** A package that is named otherwise is found by the resolver, which can read its package clause. */
function conventionalName(path: string): string {
  return path.replace(/[/.]v\d+$/, '').replace(/^.*\/(go-)?/, '')
}

function isBuiltByDefault(constraint: string): boolean {
  let rest = constraint
  const isTrue = (term: string): boolean =>
    term.replace(/[\s!]/g, '') === 'TRUE' || holdsByDefault(term.replace(/[\s!]/g, ''))
  const evaluate = (flat: string): boolean =>
    flat.split('||').some((all) => all.split('&&').every((term) => isTrue(term) !== term.includes('!')))
  for (let group = /\(([^()]*)\)/.exec(rest); group; group = /\(([^()]*)\)/.exec(rest)) {
    rest = rest.replace(group[0], evaluate(group[1]) ? 'TRUE' : 'FALSE')
  }
  return evaluate(rest)
}
