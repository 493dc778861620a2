import { type Declaration, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare, declareTypeParameter } from '../../lowering/declare.js'
import type { Handler, Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { PATH_KEYWORDS } from './imports.js'

const named: Handler = (node, at) => (node.text === '_' ? UNKNOWN : at.draft.instance(lowerPath(node, Space.type, at)))
const inner: Handler = (node, at) => at.lower(node.field('type') ?? node.field('trait'))

/** References are left out, since method lookup sees through them. `impl Trait` and `dyn Trait` are the trait. */
export const typeHandlers: Handlers = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  primitive_type: named,
  reference_type: inner,
  abstract_type: inner,
  dynamic_type: inner,
  higher_ranked_trait_bound: inner,
  lifetime: () => UNKNOWN,
  removed_trait_bound: () => UNKNOWN,
  never_type: () => NOTHING,
  unit_type: () => NOTHING,
  pointer_type: (node, at) => at.draft.builtin('Pointer_', at.lower(node.field('type'))),
  array_type: (node, at) => at.draft.builtin('Slice_', at.lowerEach(node.children)[0] ?? UNKNOWN),
  tuple_type: (node, at) =>
    node.children.length === 1 ? at.lower(node.first) : at.draft.tuple(at.lowerEach(node.children)),
  bounded_type: (node, at) => at.draft.either(at.lowerEach(node.children.filter(({ type }) => type !== 'lifetime'))),

  function_type(node, at) {
    const { declaration, ref } = declare(at, 'function')
    const parameters = node.field('parameters')?.children ?? []
    declaration.parameters = parameters.map((parameter) => ({
      name: '',
      type: at.lower(parameter.type === 'parameter' ? parameter.field('type') : parameter),
    }))
    declaration.type = node.field('return_type') ? at.lower(node.field('return_type')) : NOTHING
    return ref
  },
}

/** Lowers a path such as `crate::till::Till::<T>::open`, whose last segment is looked up in `space`. Items that are values live in `Space.callable`, apart from fields and locals, which a path never names. */
export function lowerPath(node: SyntaxNode | undefined, space: number, at: Place): Ref {
  const { draft } = at
  if (!node) return UNKNOWN
  if (PATH_KEYWORDS.has(node.type) || node.field('name')?.type === 'super')
    return at.module(node.text.replace(/\s/g, ''))
  switch (node.type) {
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [path, name] = [node.field('path'), node.field('name')]
      if (!path) return at.module(name?.text ?? '')
      return at.useMember(lowerPath(path, Space.type, at), name, space === Space.value ? Space.callable : space)
    }
    case 'generic_type':
    case 'generic_type_with_turbofish': {
      const base = lowerPath(node.field('type'), Space.type, at)
      const args = (node.field('type_arguments')?.children ?? []).filter((argument) => argument.type !== 'lifetime')
      const labels = args.map((argument) =>
        argument.type === 'type_binding' ? (argument.field('name')?.text ?? '') : '',
      )
      const values = args.map((argument, index) => at.lower(labels[index] ? argument.field('type') : argument))
      return values.length === 0 ? base : draft.generic(base, values, labels.some(Boolean) ? labels : undefined)
    }
    case 'bracketed_type': {
      // `<Till as Open>` is `Till`, or failing that, `Open`.
      const parts = node.first?.type === 'qualified_type' ? node.first.children : node.children
      return draft.classOf(draft.first(at.lowerEach(parts)))
    }
    default:
      return at.useName(node, space === Space.value ? Space.value | Space.callable : space)
  }
}

/** Binds an item's type parameters, and gives them the bounds written inline and in its `where` clause. */
export function lowerGenerics(node: SyntaxNode, at: Place, owner: Declaration): void {
  const parameters = (node.field('type_parameters')?.children ?? []).filter((parameter) =>
    /^(type|const)_parameter$/.test(parameter.type),
  )
  const declarations = parameters.map((parameter) =>
    declareTypeParameter(at, owner, parameter.field('name')?.text ?? ''),
  )
  const addBounds = (declaration: Declaration | undefined, holder: SyntaxNode): void => {
    const bounds = at.lowerEach(holder.field('bounds')?.children).filter((bound) => bound !== UNKNOWN)
    if (declaration && bounds.length > 0) declaration.supertypes = [...(declaration.supertypes ?? []), ...bounds]
  }
  for (const [index, parameter] of parameters.entries()) {
    addBounds(declarations[index], parameter)
    if (parameter.field('default_type')) declarations[index].type = at.lower(parameter.field('default_type'))
  }
  for (const predicate of node.child('where_clause')?.children ?? [])
    addBounds(typeParameterNamed(predicate.field('left')?.text, at), predicate)
}

function typeParameterNamed(name: string | undefined, at: Place): Declaration | undefined {
  const { scopes, expressions, declarations } = at.draft.lowered
  for (let { scope } = at; scope > 0; scope = scopes[scope].parent) {
    const bound = expressions[at.draft.bindingIn(scope, name ?? '')?.value ?? UNKNOWN]
    if (bound.form === 'declaration' && declarations[bound.declaration].role === 'typeParameter')
      return declarations[bound.declaration]
  }
  return undefined
}

/** The last name of a path or type, without references or arguments: `Till` for `&mut shop::Till<T>`. */
export function simpleName(node: SyntaxNode | undefined): string {
  const part = node?.field('name') ?? node?.field('type') ?? node?.field('trait')
  return part ? simpleName(part) : (node?.text.replace(/\s/g, '') ?? '')
}
