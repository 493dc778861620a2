/**
 * Objects of options, as Vue and Pinia take them. In their functions, `this` is an instance that has the members of
 * `methods`, `computed`, `data()` and so on side by side. So once a file is lowered, each such object and each of its
 * groups is made to stand for that instance. That is also what lets one object be another's mixin.
 *
 * @module
 */
import { type Binding, type Declaration, type Expression, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { declare, openMembers } from '../../lowering/declare.js'
import type { Draft } from '../../lowering/draft.js'
import type { Place } from '../../lowering/place.js'
import { pascalCase } from './globals.js'

export interface ComponentOptions {
  instance: Ref
  /** What it registers for its own template, by name in PascalCase. */
  components: Map<string, Ref>
  directives: Map<string, Ref>
  /** The functions that the framework calls: `setup`, `mounted`, watchers and the like. */
  hooks: { name: string; start: number; ref: Ref }[]
}

/** An object literal: the expression that is both its value and its `this`, and its properties. */
interface Literal {
  self: Extract<Expression, { declaration: number }>
  properties: Binding[]
}

const SIGN = /\b(methods|computed|mixins)\s*:|\bdefine(Store|Component)\b/
const METHODS = /^(methods|filters|actions)$/
const GETTERS = /^(computed|getters)$/
const STATE = /^(data|setup|asyncData|state)$/

const converted = new WeakMap<Literal['self'], ComponentOptions>()

/** Converts every object of the file that has the shape of options. */
export function lowerAllComponentOptions(at: Place): void {
  const { draft } = at
  if (!SIGN.test(draft.unwrapped.code)) return
  const telling = draft.unwrapped.code.includes('defineStore') ? /^(actions|getters)$/ : /^(methods|computed|mixins)$/
  const { expressions } = draft.lowered
  const isGroup = ({ name, value }: Binding): boolean =>
    telling.test(name) && (name === 'mixins' || literalAt(draft, value) !== undefined)
  const found = [...expressions.keys()].filter(
    (ref) => expressions[ref].form === 'self' && literalAt(draft, ref)?.properties.some(isGroup),
  )
  for (const ref of found) lowerComponentOptions(at, ref)
}

/** Converts the object that `ref` is, or that it wraps as `defineComponent({ … })` does. */
export function lowerComponentOptions(at: Place, ref: Ref): ComponentOptions | undefined {
  const literal = literalAt(at.draft, ref, true)
  if (!literal) return undefined
  if (!converted.has(literal.self)) converted.set(literal.self, convert(literal, at))
  return converted.get(literal.self)
}

function convert(literal: Literal, at: Place): ComponentOptions {
  const { draft } = at
  const type = declare(at, 'type')
  const members = openMembers(type, at)
  const instance = members.context.self ?? UNKNOWN
  const options: ComponentOptions = { instance, components: new Map(), directives: new Map(), hooks: [] }
  const [state, mixins, groups]: [Ref[], Ref[], Literal[]] = [[], [], [literal]]
  const addHook = (ref: Ref): void => {
    const { role, symbol, name } = declarationAt(draft, ref) ?? {}
    if (role === 'function' && symbol !== undefined && name)
      options.hooks.push({ name, start: draft.symbols[symbol].nameStart, ref })
  }
  for (const { name, value } of literal.properties) {
    addHook(value)
    const expression = draft.lowered.expressions[value]
    if (STATE.test(name)) state.push(draft.add({ form: 'unwrap', of: draft.call(value), name: '$awaited' }))
    if (name === 'extends') mixins.push(value)
    if (name === 'mixins' && expression.form === 'tuple') mixins.unshift(...expression.items.toReversed())
    const group = literalAt(draft, value)
    if (!group) continue
    if (METHODS.test(name) || GETTERS.test(name) || name === 'watch') groups.push(group)
    for (const member of group.properties) {
      const inner = literalAt(draft, member.value)
      const part = (key: string): Ref | undefined => inner?.properties.find((each) => each.name === key)?.value
      if (METHODS.test(name)) draft.addBinding(members.scope, { ...member })
      else if (GETTERS.test(name)) members.bind(member.name, resultOf(member.value, part('get') ?? member.value, at))
      else if (name === 'props') members.bind(member.name, propertyType(part('type') ?? member.value, draft))
      else if (name === 'watch') addHook(part('handler') ?? member.value)
      else if (name === 'components' || name === 'directives') options[name].set(pascalCase(member.name), member.value)
      if (inner && (GETTERS.test(name) || name === 'watch' || name === 'props')) groups.push(inner)
    }
  }
  // What the application gives every instance, such as `$root`, is found as a global is.
  for (const name of new Set(draft.unwrapped.code.match(/(?<=\bthis\.)\$\w+/g))) members.bindAlias(name, at.name(name))
  type.declaration.supertypes = [...state, ...mixins, draft.add({ ...literal.self })]
  for (const { self } of groups) self.declaration = type.index
  return options
}

/** A computed property is the symbol that declares it, and has the value that its getter gives. */
function resultOf(property: Ref, getter: Ref, at: Place): Ref {
  const { name = '', symbol } = declarationAt(at.draft, property) ?? {}
  const { declaration, ref } = declare(at, 'value')
  Object.assign(declaration, { name, symbol, type: at.draft.call(getter) })
  return ref
}

/** A prop's `type` is a class, or a function type that gives the value. `Object` and `Function` say nothing. */
function propertyType(type: Ref, draft: Draft): Ref {
  const written = draft.lowered.expressions[type]
  return written.form === 'name' && /^(Object|Function)$/.test(written.name) ? UNKNOWN : draft.call(type)
}

function declarationAt({ lowered }: Draft, ref: Ref): Declaration | undefined {
  const expression = lowered.expressions[ref]
  return expression.form === 'declaration' ? lowered.declarations[expression.declaration] : undefined
}

/** The object literal at `ref`, which may be the value of a symbol. With `wrapped`, also inside calls and variables. */
function literalAt(draft: Draft, ref: Ref | undefined, wrapped = false, reach = 6): Literal | undefined {
  if (ref === undefined || reach === 0) return undefined
  const { expressions, declarations, scopes } = draft.lowered
  const expression = expressions[ref]
  const further = (next: Ref | undefined): Literal | undefined => literalAt(draft, next, wrapped, reach - 1)
  if (expression.form === 'self') {
    const { name, members, structural } = declarations[expression.declaration]
    const isLiteral = name === '' && members !== undefined && !structural
    return isLiteral ? { self: expression, properties: scopes[members].bindings } : undefined
  }
  const declaration = declarationAt(draft, ref)
  if (declaration?.role === 'value') return further(declaration.type)
  if (expression.form === 'first') return further(expression.items.at(-1))
  if (wrapped && expression.form === 'call') return further(expression.args.at(-1))
  if (wrapped && expression.form === 'name' && expression.space & Space.value)
    return further(draft.bindingIn(0, expression.name)?.value)
  return undefined
}
