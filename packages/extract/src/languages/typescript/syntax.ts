/** Questions about TypeScript and JavaScript syntax that several parts of the lowering ask. */
import type { Visibility } from '@codemap/core'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function'])
const WRAPPING = new Set(['parenthesized_expression', 'as_expression', 'satisfies_expression', 'non_null_expression'])

/** Functions that return their argument in another guise. `map` and `useMemo` take functions too, but return data. */
const WRAPPER_NAME =
  /(^|\.)(memo|forwardRef|observer|action|once|cache|useEvent|useEffectEvent|useMemoizedFn|handleSubmit|use\w*Callback|with[A-Z]\w*)$|memoize|debounce|throttle|wrap/i

/** How a declaration stands in its file. */
export interface Statement {
  /** The whole statement, with its `export`. */
  node: SyntaxNode
  visibility: Visibility
  /** Called with each name that it declares. */
  onName?(name: SyntaxNode): void
}

export function plainStatement(node: SyntaxNode): Statement {
  return { node, visibility: 'private' }
}

export function unwrap(node: SyntaxNode): SyntaxNode {
  let inner = node
  while (WRAPPING.has(inner.type) && inner.first) inner = inner.first
  return inner
}

/** The function literal that `node` is, if it is one. */
export function functionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node && unwrap(node)
  return inner && FUNCTIONS.has(inner.type) ? inner : undefined
}

/** The function literal inside wrappers such as `memo(forwardRef(...))`. */
export function wrappedFunctionIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const call = node && unwrap(node)
  const callee = call?.type === 'call_expression' ? call.field('function') : undefined
  if (!callee || callee.end - callee.start > 60 || !WRAPPER_NAME.test(callee.text)) return undefined
  const args = call?.field('arguments')?.children ?? []
  return args.map(functionIn).find(Boolean) ?? wrappedFunctionIn(args[0])
}

export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const isPlain = node?.type === 'string' || (node?.type === 'template_string' && !node.child('template_substitution'))
  return isPlain ? node.text.slice(1, -1) : undefined
}

/** The name of a property, without the quotes that it may have. */
export function keyText(key: SyntaxNode): string {
  return stringValue(key) ?? key.text.replace(/\s+/g, '')
}

export function memberVisibility(member: SyntaxNode, name: SyntaxNode): Visibility {
  if (name.type === 'private_property_identifier') return 'private'
  return (member.child('accessibility_modifier')?.text as Visibility | undefined) ?? 'public'
}

export function decoratorNames(decorators: SyntaxNode[]): string[] {
  return decorators.flatMap(({ first }) => (first?.field('function') ?? first)?.text ?? [])
}

/** The offset at which a declaration starts once its decorators are left out. */
export function afterDecorators(node: SyntaxNode): number {
  return node.childrenOf('decorator').at(-1)?.end ?? node.start
}

/** Whether variables declared here are symbols: at the top of a file or of a namespace. */
export function isModuleLevel(at: Place): boolean {
  const { owner } = at.context
  if (owner === undefined) return at.scope === 0
  const { symbols, lowered } = at.draft
  return symbols[owner].kind === 'module' && lowered.scopes[at.scope].hoists === true
}
