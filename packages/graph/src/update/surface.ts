/**
 * A file's surface: for each key that another file's task may note of it, a text that changes whenever what is read
 * under that key does. It follows all that the evaluator can reach from outside, which includes the part of a body
 * that a result's type is inferred from, and nothing else.
 *
 * Declarations and scopes appear under labels. Any labels that tell them apart are sound; those that survive an
 * unrelated edit save work.
 *
 * @module
 */
import { appendTo, mixHashes } from '@codemap/core/internal'
import type { Ref } from '@codemap/core/lowered'
import type { LazyLowered } from '../records/pack-lowered.js'
import { About, Across, keyOf } from '../resolve/keys.js'
import { isMethod, symbolOf, type Unit } from '../resolve/unit.js'

/** The most items to describe for one file. Only generated code needs more, and is then taken to have changed throughout. */
const MOST_WORK = 2_000_000

type Kind = 'expression' | 'declaration' | 'scope'

/** The keys whose answers differ between two versions of a file. */
export function changedKeys(before: Unit, after: Unit): Iterable<number> {
  const [old, current] = [before, after].map((unit) => new Surface(unit).describe())
  if (!old || !current) return [...allKeysOf(before), ...allKeysOf(after)]
  const [called, calls] = [before, after].map((unit) => new Set(calledKeysOf(unit)))
  const gainedOrLost = [...called, ...calls].filter((key) => called.has(key) !== calls.has(key))
  return [...differingKeys(old, current), ...gainedOrLost, keyOf(after.hash, About.body)]
}

export function differingKeys(old: Map<number, string[]>, current: Map<number, string[]>): number[] {
  const keys = new Set([...old.keys(), ...current.keys()])
  return [...keys].filter((key) => old.get(key)?.join('\n') !== current.get(key)?.join('\n'))
}

/** Every key that a file answers, for one that was added, removed or moved to another place in its package. */
export function* allKeysOf(unit: Unit): Iterable<number> {
  for (const name of Object.values(About)) yield keyOf(unit.hash, name)
  yield* calledKeysOf(unit)
  const offering = new Set(offeringScopes(unit.lowered))
  for (const [scope, { bindings }] of [...unit.lowered.scopes].entries()) {
    for (const { name } of bindings) {
      yield keyOf(unit.hash, name)
      if (offering.has(scope)) yield keyOf(Across.offered, name)
    }
  }
  for (const entity of unit.entities) if (isMethod(entity)) yield keyOf(Across.method, entity.declaration.name)
}

function calledKeysOf({ code }: Unit): number[] {
  return Array.from(code.calledNames, (hash) => mixHashes(Across.called, hash))
}

/** The scopes that a module system may make a part of a module. */
function offeringScopes({ scopes, exported, namespace = '' }: LazyLowered): number[] {
  const end = exported + namespace.split(' ').length
  return [...scopes].flatMap(({ module }, scope) =>
    scope === 0 || (scope >= exported && scope < end) || module ? [scope] : [],
  )
}

class Surface {
  private readonly lowered: LazyLowered
  private readonly answers = new Map<number, string[]>()
  private readonly labels = { declaration: new Map<number, string>(), scope: new Map<number, string>() }
  private readonly counters = new Map<string, number>()
  /** The scopes in which any name may be looked up. */
  private readonly open = new Set<number>()
  /** Each scope and name that may be looked up. */
  private readonly lookups = new Map<string, [scope: number, name: string]>()
  private work = 0

  // The text being written: the items that it has met, their numbers, and what to name new ones after.
  private items: [Kind, number, string][] = []
  private numbers = new Map<string, number>()
  private context = ''

  constructor(private readonly unit: Unit) {
    this.lowered = unit.lowered
  }

  describe(): Map<number, string[]> | undefined {
    const { unit, lowered } = this
    this.labelSymbols()
    for (const scope of offeringScopes(lowered)) {
      this.openScope(scope)
      const label = this.label('scope', scope)
      for (const { name } of lowered.scopes.at(scope).bindings)
        appendTo(this.answers, keyOf(Across.offered, name), label)
    }
    this.write(About.imports, '', () => [
      unit.code.imports,
      this.meet('scope', 0),
      lowered.imports.map((refs) => this.meetAll(refs)),
    ])
    const attachments = unit.entities.filter(({ declaration }) => declaration.role === 'attachment')
    this.write(About.attachments, '', () => attachments.map(({ index }) => this.meet('declaration', index)))
    for (const scope of offeringScopes(lowered)) this.write(About.openings, '', () => this.meet('scope', scope))
    if (unit.dialect.traits.dynamic) this.writeMethods()
    for (const [scope, name] of this.lookups.values()) {
      if (this.work > MOST_WORK) return undefined
      this.writeBindings(scope, name)
    }
    for (const scope of this.open) {
      const names = lowered.scopes.at(scope).bindings.map(({ name }) => name)
      appendTo(this.answers, keyOf(unit.hash, About.names), JSON.stringify([this.label('scope', scope), names]))
    }
    for (const texts of this.answers.values()) texts.sort()
    for (const entity of unit.entities) {
      const { name, parameters } = entity.declaration
      if (!isMethod(entity)) continue
      const arity = parameters?.map(({ name, optional, rest }) => [
        unit.dialect.traits.overloads && name,
        optional,
        rest,
      ])
      appendTo(
        this.answers,
        keyOf(Across.method, name),
        JSON.stringify([this.label('declaration', entity.index), arity]),
      )
    }
    return this.answers
  }

  private labelSymbols(): void {
    const { scope: scopeLabels } = this.labels
    const { exported, namespace = '' } = this.lowered
    for (const index of namespace.split(' ').keys()) scopeLabels.set(exported + index, `exports ${index}`)
    scopeLabels.set(0, 'file')
    for (const entity of this.unit.entities) {
      const symbol = symbolOf(entity)
      if (!symbol) continue
      this.context = `#${symbol.qualifiedName}`
      this.label('declaration', entity.index)
      const { members = -1 } = entity.declaration
      for (let scope = members; scope >= 0 && !scopeLabels.has(scope); scope = this.lowered.scopes.at(scope).parent)
        this.label('scope', scope)
    }
    this.context = ''
  }

  private label(kind: 'declaration' | 'scope', index: number): string {
    let label = this.labels[kind].get(index)
    if (label === undefined) {
      const stem = `${kind[0]}${this.context.slice(-200)}`
      const count = this.counters.get(stem) ?? 0
      this.counters.set(stem, count + 1)
      label = `${stem} ${count}`
      this.labels[kind].set(index, label)
    }
    return label
  }

  private openScope(scope: number): void {
    if (this.open.has(scope)) return
    this.open.add(scope)
    for (const { name } of this.lowered.scopes.at(scope).bindings) this.lookups.set(`${scope} ${name}`, [scope, name])
  }

  /** Inference comes to a method by its name alone, and goes on to its result and its type. */
  private writeMethods(): void {
    for (const entity of this.unit.entities) {
      if (!isMethod(entity) || this.work > MOST_WORK) continue
      const reached = [entity.index, this.unit.holderOf(entity)?.index]
      const head = (): unknown => reached.map((index) => this.meet('declaration', index))
      this.write(entity.declaration.name, this.label('declaration', entity.index), head, Across.method)
    }
  }

  private writeBindings(scope: number, name: string): void {
    const label = this.label('scope', scope)
    this.write(name, `${label} ${name}`, () => [
      label,
      this.unit.bindingsUnnoted(scope, name)?.map((binding) => ({
        ...binding,
        value: this.meet('expression', binding.value),
        from: binding.from !== undefined,
      })),
    ])
  }

  /** Adds to the answer for `name` a text that stands alone: `head`, and then every item that it leads to. */
  private write(name: string, context: string, head: () => unknown, subject = this.unit.hash): void {
    this.items = []
    this.numbers = new Map()
    this.context = context
    const parts = [head()]
    for (const [kind, index, inherited] of this.items) {
      this.context = inherited
      parts.push(this[kind](index))
    }
    this.work += parts.length
    appendTo(this.answers, keyOf(subject, name), JSON.stringify(parts))
  }

  /** An item's number in the text being written. */
  private meet(kind: Kind, index: number | undefined): number | undefined {
    if (index === undefined || index < 0) return undefined
    const key = kind[0] + index
    if (!this.numbers.has(key)) this.numbers.set(key, this.items.push([kind, index, this.context]))
    return this.numbers.get(key)
  }

  private meetAll(refs: Ref[] | undefined): unknown {
    return refs?.map((ref) => this.meet('expression', ref))
  }

  private expression(ref: Ref): unknown {
    const expression = this.lowered.expressions.at(ref)
    const described: Record<string, unknown> = { ...expression }
    if ('of' in expression) described.of = this.meet('expression', expression.of)
    if ('args' in expression) described.args = this.meetAll(expression.args)
    if ('items' in expression) described.items = this.meetAll(expression.items)
    if ('declaration' in expression) described.declaration = this.meet('declaration', expression.declaration)
    if ('scope' in expression) described.scope = this.meet('scope', expression.scope)
    if ('call' in expression) described.call = this.meet('expression', expression.call)
    if (expression.form === 'name')
      described.sees = this.sightOf(ref, expression.name, expression.scope, expression.early)
    else if (expression.form === 'member' && expression.scope !== undefined)
      described.sees = this.sightOf(ref, expression.name, expression.scope)
    return described
  }

  /** Which of the bindings and wildcard imports around a name come before it. */
  private sightOf(position: Ref, name: string, innermost: number, early = false): string {
    let sight = ''
    for (let scope = innermost; scope >= 0; scope = this.lowered.scopes.at(scope).parent) {
      const bindings = this.unit.bindingsUnnoted(scope, name)
      if (bindings) this.lookups.set(`${scope} ${name}`, [scope, name])
      for (const { from = 0 } of bindings ?? []) sight += from <= position ? 'b' : '-'
      for (const { of } of (early && this.lowered.scopes.at(scope).opens) || []) sight += of < position ? 'o' : '-'
      sight += '/'
    }
    this.work += sight.length >> 4
    return sight
  }

  private declaration(index: number): unknown {
    const entity = this.unit.entity(index)
    const { declaration } = entity
    const symbol = symbolOf(entity)
    const label = this.label('declaration', index)
    if (symbol) this.context = label
    if (declaration.members !== undefined) this.openScope(declaration.members)
    return {
      ...declaration,
      label,
      symbol: symbol && [symbol.qualifiedName, symbol.kind, symbol.visibility, symbol.heading],
      members: this.meet('scope', declaration.members),
      typeParameters: this.meetAll(declaration.typeParameters),
      supertypes: this.meetAll(declaration.supertypes),
      parameters: declaration.parameters?.map((each) => ({ ...each, type: this.meet('expression', each.type) })),
      type: this.meet('expression', declaration.type),
      // Only the file's own task asks what an object literal fulfils.
      fulfils: undefined,
      // Whoever reads this notes `About.body`.
      returned: undefined,
      self: this.meet('expression', declaration.self),
      definition: this.meet('expression', declaration.definition),
    }
  }

  private scope(index: number): unknown {
    const { parent, opens, hoists, module } = this.lowered.scopes.at(index)
    return [
      this.label('scope', index),
      this.meet('scope', parent),
      hoists,
      opens?.map((opening) => ({ ...opening, of: this.meet('expression', opening.of) })),
      module && [module.name, this.meet('scope', module.outer)],
    ]
  }
}
