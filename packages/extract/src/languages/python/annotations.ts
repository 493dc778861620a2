import { EXTERNAL, NOTHING, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** Forms of `typing` that say something about their first argument and leave its type alone. */
const QUALIFIERS = new Set([
  'Optional',
  'Final',
  'ClassVar',
  'Annotated',
  'Required',
  'NotRequired',
  'ReadOnly',
  'InitVar',
  'Mapped',
])

/** Lowers an expression read as a type, to the value that it describes. */
export function lowerAnnotation(node: SyntaxNode | undefined, at: Place): Ref {
  const { draft } = at
  switch (node?.type) {
    case undefined:
    case 'ellipsis':
      return UNKNOWN
    case 'none':
      return NOTHING
    case 'type':
    case 'parenthesized_expression':
      return lowerAnnotation(node.first, at)
    case 'union_type':
    case 'binary_operator':
      return draft.either(node.children.map((option) => lowerAnnotation(option, at)))
    case 'string':
      return lowerQuoted(node, at)
    case 'generic_type':
      return lowerGeneric(node.first, node.last?.children ?? [], at)
    case 'subscript':
      return lowerGeneric(node.first, node.fields('subscript'), at)
    default: {
      const name = lastName(node)
      if (name === 'Any') return UNKNOWN
      if (name === 'NoReturn' || name === 'Never') return NOTHING
      return name === 'Self' ? (at.context.self ?? UNKNOWN) : draft.instance(lowerTypeName(node, at))
    }
  }
}

/** `Optional` for `Optional` and for `typing.Optional`. */
export function lastName(node: SyntaxNode | undefined): string {
  const name = node?.type === 'attribute' || node?.type === 'member_type' ? node.last : node
  return name?.type === 'identifier' ? name.text : ''
}

function lowerTypeName(node: SyntaxNode | undefined, at: Place): Ref {
  if (node?.type === 'identifier') return at.use('type', node, at.name(node.text, Space.any))
  if (node?.type === 'type') return lowerTypeName(node.first, at)
  if (node?.type !== 'attribute' && node?.type !== 'member_type') return at.lower(node)
  return at.use('type', node.last, at.draft.member(lowerTypeName(node.first, at), lastName(node), Space.any))
}

function lowerGeneric(base: SyntaxNode | undefined, items: SyntaxNode[], at: Place): Ref {
  const { draft } = at
  const name = lastName(base)
  const lowerAll = (nodes: SyntaxNode[]): Ref[] => nodes.map((item) => lowerAnnotation(item, at))
  if (QUALIFIERS.has(name)) return lowerAnnotation(items[0], at)
  switch (name) {
    case 'Literal':
      return EXTERNAL
    case 'Union':
      return draft.either(lowerAll(items))
    case 'type':
    case 'Type':
      return draft.classOf(lowerAnnotation(items[0], at))
    case 'tuple':
    case 'Tuple':
      return items[1]?.text === '...'
        ? draft.builtin('tuple', lowerAnnotation(items[0], at))
        : draft.tuple(lowerAll(items))
    case 'Callable': {
      const { declaration, ref } = declare(at, 'function')
      const list = items[0]?.type === 'type' ? items[0].first : items[0]
      declaration.parameters =
        list?.type === 'list' ? lowerAll(list.children).map((type) => ({ name: '', type })) : undefined
      declaration.type = lowerAnnotation(items[1], at)
      return ref
    }
    default:
      return draft.instance(lowerTypeName(base, at), lowerAll(items))
  }
}

/** A forward reference: a type written inside a string. */
function lowerQuoted(node: SyntaxNode, at: Place): Ref {
  const content = node.child('string_content')
  if (!content) return UNKNOWN
  const tree = at.draft.parseFragment({ start: content.start, end: content.end, prefix: '(', suffix: ')' })
  return tree.errorAt === undefined ? lowerAnnotation(tree.root.first?.first, at) : UNKNOWN
}
