/** Links each method to the one that it overrides or implements, including interfaces that nobody names. */
import { appendTo } from '@codemap/core/internal'
import { Space } from '@codemap/core/lowered'
import { folderOf } from '../folders.js'
import { resultOf } from '../resolve/calls.js'
import { evaluate } from '../resolve/evaluate.js'
import { ancestryOf, attachedTo, attachmentsOf, lineageOf } from '../resolve/hierarchy.js'
import { memberOf } from '../resolve/members.js'
import { haveSameParameters } from '../resolve/overloads.js'
import { type Entity, type Program, symbolOf } from '../resolve/program.js'
import { type Candidate, instanceOf, isSame, optionsOf, type Value } from '../resolve/values.js'
import { type Link, type Links, siteAt } from './links.js'

const METHOD_SPACE = Space.value | Space.callable
const BY_STRUCTURE = { via: 'structure' }

export function linkOverrides(program: Program, links: Links): void {
  for (const unit of program.units) {
    for (const holder of unit.entities) {
      const { role, supertypes = [], fulfils } = holder.declaration
      if (role !== 'type' && role !== 'attachment') continue
      // What a struct embeds, or an object literal spreads, is not there to be overridden.
      const inherits =
        !unit.dialect.traits.implicitInterfaces &&
        (holder.declaration.name !== '' || role === 'attachment' || unit.dialect.traits.overloads)
      const bases = [...(inherits ? supertypes : []), ...(fulfils === undefined ? [] : [fulfils])].flatMap((ref) =>
        optionsOf(evaluate(program, unit, ref)),
      )
      if (bases.length > 0) for (const method of methodsOf(holder)) linkToBases(program, links, method, bases)
    }
  }
  linkImplicitInterfaces(program, links)
}

function linkToBases(program: Program, links: Links, method: Entity, bases: Value[]): void {
  const { unit, declaration } = method
  const node = links.nodes[links.nodeOf(method) ?? 0]
  if (
    node.kind === 'constructor' ||
    /^(#|__(?!\w+__$))/.test(node.name) ||
    (node.visibility === 'private' && unit.dialect.traits.overloads)
  )
    return
  const members = bases.flatMap((base) =>
    optionsOf(
      memberOf(program, base, declaration.name, unit.dialect.traits.overloads ? Space.callable : METHOD_SPACE, unit),
    ),
  )
  const overridden = members.flatMap((member) => {
    if (member.kind !== 'declared') return []
    if (!unit.dialect.traits.overloads) return member.candidates.slice(0, 1)
    const same = member.candidates.filter((candidate) => haveSameParameters(program, { entity: method }, candidate))
    return same.slice(0, 1)
  })
  for (const { entity } of overridden) link(links, method, entity, 'overrides')
  const isForeign =
    overridden.some(({ entity }) => links.nodeOf(entity) === undefined) ||
    members.some(({ kind }) => kind !== 'declared' && kind !== 'missing')
  // An underscore only asks for privacy, so such a method may still override one.
  if (isForeign && (node.visibility !== 'private' || node.name.startsWith('_'))) node.entry ??= 'implicit'
}

function linkImplicitInterfaces(program: Program, links: Links): void {
  const entities = program.units
    .filter(({ dialect }) => dialect.traits.implicitInterfaces)
    .flatMap((unit) => unit.entities)
  const typesByMethod = new Map<string, Entity[]>()
  for (const attachment of entities.filter(({ declaration }) => declaration.role === 'attachment')) {
    const target = attachedTo(program, attachment)
    if (target.kind === 'instance')
      for (const { declaration } of methodsOf(attachment)) appendTo(typesByMethod, declaration.name, target.type)
  }
  const linked = new Set<string>()
  for (const contract of entities.filter(({ declaration }) => declaration.structural)) {
    const isOpen = ancestryOf(program, contract).some(({ kind }) => kind === 'external')
    const required = lineageOf(program, contract).flatMap(methodsOf)
    for (const type of new Set(required.flatMap(({ declaration }) => typesByMethod.get(declaration.name) ?? []))) {
      const provided = implementations(program, type, required)
      if (!provided) continue
      link(links, type, contract, 'inherits', BY_STRUCTURE)
      // What the interface embeds from outside may require any of the type's public methods.
      for (const method of isOpen ? attachmentsOf(program, type).flatMap(methodsOf) : []) {
        const node = links.nodes[links.nodeOf(method) ?? -1]
        if (node?.visibility === 'public' && !provided.includes(method)) node.entry ??= 'implicit'
      }
      for (const [index, method] of provided.entries()) {
        const key = `${links.nodeOf(method)} ${links.nodeOf(required[index])}`
        if (!linked.has(key) && !method.declaration.isAbstract)
          link(links, method, required[index], 'overrides', BY_STRUCTURE)
        linked.add(key)
      }
    }
  }
}

/** The methods by which `type` provides each of `required`, if it provides them all. */
function implementations(program: Program, type: Entity, required: Entity[]): Entity[] | undefined {
  const provided: Entity[] = []
  for (const wanted of required) {
    const member = memberOf(program, instanceOf(type), wanted.declaration.name, METHOD_SPACE, type.unit)
    const method = member.kind === 'declared' ? member.candidates[0] : undefined
    if (!method || !implementsMethod(program, method, wanted)) return undefined
    provided.push(method.entity)
  }
  return provided
}

function implementsMethod(program: Program, method: Candidate, wanted: Entity): boolean {
  const { unit, declaration } = method.entity
  const isPrivate = symbolOf(method.entity)?.visibility === 'internal'
  if (declaration.role !== 'function' || (isPrivate && folderOf(unit.path) !== folderOf(wanted.unit.path))) return false
  const [given, asked] = [resultOf(program, method), resultOf(program, { entity: wanted })]
  const isGeneric = asked.kind === 'instance' && asked.type.declaration.role === 'typeParameter'
  const resultsAgree = isGeneric || (given.kind === 'function' ? asked.kind === 'function' : isSame(given, asked, 2))
  return resultsAgree && haveSameParameters(program, method, { entity: wanted })
}

/** The functions among a type's own members, one for each symbol. */
function methodsOf({ unit, declaration }: Entity): Entity[] {
  const { scopes } = unit.lowered
  const methods = new Map<number | undefined, Entity>()
  for (const { value } of declaration.members === undefined ? [] : scopes[declaration.members].bindings) {
    const member = unit.entityAt(value)
    const isProperty = member && symbolOf(member)?.kind === 'property'
    if (member?.declaration.symbol !== undefined && (member.declaration.role === 'function' || isProperty))
      methods.set(member.declaration.symbol, member)
  }
  return [...methods.values()]
}

function link(links: Links, from: Entity, to: Entity, kind: 'overrides' | 'inherits', stated?: Link['stated']): void {
  const [source, target] = [links.nodeOf(from), links.nodeOf(to)]
  const symbol = symbolOf(from)
  if (source !== undefined && target !== undefined && source !== target && symbol)
    links.links.push({ from: source, to: target, kind, site: siteAt(from.unit.path, symbol), stated })
}
