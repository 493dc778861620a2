import type { SymbolKind, Visibility } from '@codemap/core'
import { NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, enterBody, type SymbolSpec, signatureOf } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { type Attributes, readAttributes, under } from './attributes.js'
import { lowerEnum, lowerImpl, lowerStruct, lowerTrait, lowerTypeItem } from './data-types.js'
import { lowerExternCrate, lowerModule, lowerUse } from './imports.js'
import { lowerItemMacro, lowerMacroDefinition } from './macros.js'
import { bindPattern } from './patterns.js'
import { lowerGenerics } from './types.js'

/** A module, block, trait or `impl` that holds items. */
export interface Container {
  /** Where the items' names are bound. */
  home: Place
  /** Where their code looks names up. */
  at: Place
  /** Set in a trait or an `impl`: what its members' symbols have in common. */
  member?: Partial<Pick<SymbolSpec, 'attachedTo' | 'heading' | 'overloadKey' | 'visibility'>>
}

/** One item in its container. */
export interface Item extends Container {
  node: SyntaxNode
  attributes: Attributes
}

const ITEMS: Record<string, (item: Item) => void> = {
  function_item: lowerFunction,
  function_signature_item: lowerFunction,
  const_item: lowerConstant,
  static_item: lowerConstant,
  struct_item: (item) => lowerStruct(item),
  union_item: (item) => lowerStruct(item),
  enum_item: (item) => lowerEnum(item),
  trait_item: (item) => lowerTrait(item),
  impl_item: (item) => lowerImpl(item),
  type_item: (item) => lowerTypeItem(item),
  associated_type: (item) => lowerTypeItem(item),
  mod_item: (item) => lowerModule(item),
  use_declaration: (item) => lowerUse(item),
  extern_crate_declaration: (item) => lowerExternCrate(item),
  macro_definition: (item) => lowerMacroDefinition(item),
  foreign_mod_item: (item) => lowerItems(item.node.field('body')?.children ?? [], item),
}

export const itemHandlers: Handlers = {
  attribute_item: () => UNKNOWN,
  inner_attribute_item: () => UNKNOWN,
  block(node, outer, expected) {
    const at = outer.block()
    return lowerItems(node.children, { home: at, at }, expected)
  },
  // Items that a syntax error has cut off from their container.
  ERROR: (node, at) => lowerItems(node.children, { home: at, at }),
}

/** Lowers the items and statements of a container, and returns the value of its last expression. */
export function lowerItems(nodes: SyntaxNode[], container: Container, expected: Ref = UNKNOWN): Ref {
  let pending: SyntaxNode[] = []
  let value = NOTHING
  for (const node of nodes) {
    if (node.type === 'attribute_item') {
      pending.push(node)
      continue
    }
    const macro = container.at.context.function
      ? undefined
      : node.type === 'macro_invocation'
        ? node
        : node.child('macro_invocation')
    const lower =
      ITEMS[node.type] ??
      (macro && /^(macro_invocation|expression_statement)$/.test(node.type) ? lowerItemMacro : undefined)
    if (lower) {
      const attributes = readAttributes(pending)
      const [home, at] = [under(attributes, container.home), under(attributes, container.at)]
      lower({ home, at, member: container.member, node: lower === lowerItemMacro && macro ? macro : node, attributes })
    } else value = container.at.lower(node, expected)
    pending = []
  }
  return value
}

/** Declares an item as a symbol and binds its name. Its signature ends at `body`. */
export function declareItem(
  item: Item,
  role: Declared['declaration']['role'],
  kind: SymbolKind,
  space: number,
  body?: SyntaxNode,
): Declared {
  const { node, at, home, attributes } = item
  const name = node.field('name')
  if (!name) return declare(at, role)
  const visibility = item.member?.visibility ?? visibilityOf(node)
  const signature = signatureOf(at, node, body)
  const declared = declare(at, role, {
    node,
    name,
    kind,
    signature,
    start: attributes.start,
    annotations: attributes.names,
    ...item.member,
    visibility,
  })
  home.bind(name.text, declared.ref, visibility === 'private' ? { space, private: true } : { space })
  return declared
}

export function visibilityOf(node: SyntaxNode): Visibility {
  const modifier = node.child('visibility_modifier')?.text
  return modifier === undefined ? 'private' : modifier === 'pub' ? 'public' : 'internal'
}

function lowerFunction(item: Item): void {
  const { node, member } = item
  const bodyNode = node.field('body')
  const { declaration, inside } = declareItem(
    item,
    'function',
    member ? 'method' : 'function',
    Space.callable,
    bodyNode,
  )
  const at = inside.block()
  lowerGenerics(node, at, declaration)
  const parameters: Parameter[] = []
  for (const parameter of node.field('parameters')?.children ?? []) {
    const pattern = parameter.field('pattern')
    if (parameter.type === 'self_parameter' || pattern?.type === 'self') {
      declaration.receiver = true
      at.bind('self', pattern ? at.lower(parameter.field('type')) : (at.context.self ?? UNKNOWN))
    } else if (parameter.type !== 'attribute_item') {
      const type = at.lower(parameter.field('type') ?? parameter)
      bindPattern(pattern, type, at)
      parameters.push({ name: pattern?.type === 'identifier' ? pattern.text : '', type })
    }
  }
  declaration.parameters = parameters
  const result = node.field('return_type') ? at.lower(node.field('return_type')) : NOTHING
  declaration.type = node.child('function_modifiers')?.has('async') ? at.draft.builtin('Future', result) : result
  if (bodyNode) enterBody(at, result).body.lower(bodyNode, result)
  else declaration.isAbstract = true
}

function lowerConstant(item: Item): void {
  const { node } = item
  const { declaration, inside } = declareItem(
    item,
    'value',
    node.child('mutable_specifier') ? 'variable' : 'constant',
    Space.callable,
    node.field('value'),
  )
  const type = inside.lower(node.field('type'))
  const isThreadLocal = inside.context.condition?.macros.at(-1)?.endsWith('thread_local')
  declaration.type = isThreadLocal ? inside.draft.builtin('LocalKey', type) : type
  enterBody(inside).body.lower(node.field('value'), type)
}
