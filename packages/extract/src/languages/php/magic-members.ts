/** The members that `__get` and `__call` supply: those that a doc comment lists, and Eloquent's relations and scopes. */
import { type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, twinOf } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { RELATIONS } from './prelude.js'
import { readType } from './types.js'

const RELATION_CALL = new RegExp(`^return\\s+\\$this\\s*->\\s*(${RELATIONS.replaceAll(' ', '|')})\\(`)
const RELATION_TYPE = new RegExp(`(^|\\\\)(${RELATIONS.replaceAll(' ', '|')}|Builder)$`, 'i')

/** Binds each `@property` that the class does not declare. It must follow the members that it does. */
export function bindDocumentedProperties(doc: string, home: Place, at: Place): void {
  for (const [, type, name] of doc.matchAll(/@property(?:-read)?[ \t]+([^$\n]{1,200}?)[ \t]+\$(\w+)/g)) {
    if (!((at.draft.bindingIn(home.scope, name)?.space ?? 0) & Space.value)) home.bind(name, readType(type, at))
  }
}

/**
 * Adds the member that Eloquent makes of a method, and gives the method's result: what it has `returned` where the
 * `stated` type is a query that does not name its model.
 */
export function lowerEloquentMethod(node: SyntaxNode, method: Declared, stated: Ref, returned: Ref, home: Place): Ref {
  const { draft } = home
  const { name, parameters = [] } = method.declaration
  const [, initial, rest] = /^scope([A-Z])(\w*)$/.exec(name) ?? []
  if (initial && parameters.length > 0) {
    const type = draft.builtin('Builder', home.context.self ?? UNKNOWN)
    const scope = twinOf(home, method, { role: 'function', parameters: parameters.slice(1), type })
    home.bind(initial.toLowerCase() + rest, scope, { space: Space.callable })
  }
  const [, relation] = RELATION_CALL.exec(node.field('body')?.last?.text ?? '') ?? []
  if (relation) {
    const type = draft.send(returned, relation.includes('Many') ? 'get' : 'first')
    home.bind(name, twinOf(home, method, { role: 'value', type }))
  }
  if (stated === UNKNOWN) return returned
  const isQuery = RELATION_TYPE.test(node.field('return_type')?.text ?? '')
  return isQuery ? draft.either([returned, stated]) : stated
}
