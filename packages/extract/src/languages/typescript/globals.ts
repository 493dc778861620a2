/** What a file gives to every file of its application, with no import: registered components, and declared globals. */
import { type Ref, Registered, Space } from '@codemap/core/lowered'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** The interfaces through which Vue is told of components, and of what every instance has. */
const COMPONENT_LIST = /^_?GlobalComponents$/
const INSTANCE_TYPE = /^(ComponentCustomProperties|Vue)$/
/** An interface of such a name adds to a type of the platform's, and is not the whole of it. */
const BUILT_IN_TYPE =
  /^(Window|Document|Navigator|Console|Location|Storage|Node|Request|Response|ImportMeta\w*|Object|Function|String|Number|Date|Error|RegExp|Math|JSON|Symbol|\w*(Array|Promise|Element|Event|EventMap|Constructor)|(Weak|Readonly)?(Map|Set))$/
/** A file with more describes a platform, whose names are external. */
const MOST_GLOBALS = 300
/** A member of `window` that cannot be the platform's. */
export const OWN_GLOBAL = /^(\$|__)/
const TYPE_OF = /\btypeof\s+(?:import\(\s*["'](.+?)["']\s*\)(?:\[["'](.+?)["']\]|\.([\w$]+))|([\w$]+)$)/

export function offerGlobals(root: SyntaxNode, at: Place): void {
  const { draft } = at
  const offer = (name: string, value: Ref | undefined): void => {
    if (value === undefined) return
    at.with({ scope: draft.lowered.exported }).bindAlias(Registered.global + name, value, { private: true })
  }
  for (const { kind, name, start, value } of draft.references) {
    if (kind !== 'call' && kind !== 'construct') continue
    if (name === 'createApp' || name === 'createSSRApp' || name === 'Vue') offer('$root', draft.argumentsOf(value)[0])
    if (name !== 'component' && name !== 'directive') continue
    const [, key] = /^\w+\(\s*["']([\w-]+)["']/.exec(draft.source.text.slice(start, start + 200)) ?? []
    if (key) offer(Registered[name] + pascalCase(key), draft.argumentsOf(value)[1])
  }
  // A file of nothing but types, with no import or export, declares them for all.
  const isDeclarations = root.children.every(({ type }) => /^(ambient|interface|type_alias)_declaration$/.test(type))
  const offerDeclared = (statement: SyntaxNode): void => {
    const declared =
      statement.field('declaration') ?? (statement.type === 'ambient_declaration' ? statement.first : statement)
    const name = declared?.field('name')
    if (
      !name ||
      BUILT_IN_TYPE.test(name.text) ||
      !/^(interface|type_alias|enum)_declaration$|^function_signature$/.test(declared?.type ?? '')
    )
      return
    const symbol = draft.symbols.findIndex(({ nameStart }) => nameStart === name.start)
    const declaration = symbol < 0 ? -1 : draft.lowered.declarations.findIndex((each) => each.symbol === symbol)
    if (declaration >= 0) offer(name.text, draft.add({ form: 'declaration', declaration }))
  }
  const offerMembers = (type: string, wanted: RegExp, prefix: string): void => {
    const members = draft.lowered.declarations.find((each) => each.name === type && each.structural)?.members
    for (const { name, value } of members === undefined ? [] : draft.lowered.scopes[members].bindings)
      if (wanted.test(name)) offer(prefix + name, value)
  }
  if (isDeclarations && root.children.length <= MOST_GLOBALS) {
    root.children.forEach(offerDeclared)
    offerMembers('Window', OWN_GLOBAL, 'window.')
  }
  for (const ambient of root.childrenOf('ambient_declaration')) {
    const body = ambient.child('statement_block') ?? ambient.first?.field('body')
    for (const statement of body?.children ?? []) {
      const declared = statement.field('declaration') ?? statement
      if (ambient.has('global') && (body?.children.length ?? 0) <= MOST_GLOBALS) offerDeclared(statement)
      for (const variable of ambient.has('global') ? declared.childrenOf('variable_declarator') : [])
        offer(variable.field('name')?.text ?? '', originOf(variable, at))
      const name = declared.type === 'interface_declaration' ? (declared.field('name')?.text ?? '') : ''
      for (const member of COMPONENT_LIST.test(name) ? (declared.field('body')?.children ?? []) : [])
        offer(Registered.component + pascalCase(member.field('name')?.text ?? ''), originOf(member, at))
      if (INSTANCE_TYPE.test(name)) offerMembers(name, /^\$/, '')
      if (name === 'Window') offerMembers(name, OWN_GLOBAL, 'window.')
    }
  }
}

/** `price-tag` and `priceTag` are `PriceTag`. */
export function pascalCase(name: string): string {
  return name.replace(/["']/g, '').replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase())
}

/** What a declaration is another name for, when its type is `typeof` that thing. */
function originOf(declaration: SyntaxNode, at: Place): Ref | undefined {
  const [, specifier, key, property, local] = TYPE_OF.exec(declaration.field('type')?.text ?? '') ?? []
  if (local) return at.name(local)
  return specifier ? at.draft.member(at.module(specifier), key ?? property, Space.any) : undefined
}
