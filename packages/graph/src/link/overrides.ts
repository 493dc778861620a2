/** Links each method to the one that it overrides or implements, including interfaces that nobody names. */
import { Space } from '@codemap/core/lowered'
import { folderOf } from '../folders.js'
import type { CodeSymbol } from '../records/code.js'
import { Code } from '../records/rows.js'
import { resultOf } from '../resolve/calls.js'
import { evaluate } from '../resolve/evaluate.js'
import { ancestryOf, attachedTo, lineageOf, methodsOf, supertypesOf } from '../resolve/hierarchy.js'
import { memberOf } from '../resolve/members.js'
import { haveSameParameters } from '../resolve/overloads.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf, type Unit } from '../resolve/unit.js'
import { type Candidate, instanceOf, isSame, optionsOf, type Value } from '../resolve/values.js'
import { definitionOf } from './definitions.js'
import { isSameNode, type Links, type NodeRef, nodeIn, nodeOf } from './links.js'

const METHOD_SPACE = Space.value | Space.callable

export function linkOverrides(program: Program, unit: Unit, links: Links): void {
  const { traits } = unit.dialect
  for (const holder of unit.entities) {
    const { role, name, supertypes = [], fulfils, definition } = holder.declaration
    if (definition !== undefined) link(links, definitionOf(program, holder), holder, 'overrides')
    if (role !== 'type' && role !== 'attachment') continue
    // What a struct embeds, or an object literal spreads, is not there to be overridden.
    const inherits = !traits.implicitInterfaces && (name !== '' || role === 'attachment' || traits.overloads)
    const whole = role === 'attachment' ? attachedTo(program, holder) : undefined
    const named = [...(inherits ? supertypes : []), ...(fulfils === undefined ? [] : [fulfils])]
    // Any part of a partial type may name the bases of all.
    const bases = (
      whole?.kind === 'instance' && whole.type.declaration.partial
        ? supertypesOf(program, whole.type)
        : named.map((ref) => evaluate(program, unit, ref))
    ).flatMap(optionsOf)
    if (bases.length > 0) for (const method of methodsOf(holder)) linkToBases(program, links, method, bases)
  }
}

function linkToBases(program: Program, links: Links, method: Entity, bases: Value[]): void {
  const { unit, declaration } = method
  const { overloads, staticPrefix = '' } = unit.dialect.traits
  const { kind, name, visibility } = symbolOf(method) as CodeSymbol
  if (kind === 'constructor' || /^(#|__(?!\w+__$))/.test(name) || (visibility === 'private' && overloads)) return
  const bound = declaration.static ? staticPrefix + declaration.name : declaration.name
  const space = !overloads ? METHOD_SPACE : declaration.role === 'value' ? Space.value : Space.callable
  const members = bases.flatMap((base) => optionsOf(memberOf(program, base, bound, space, unit)))
  const overridden = members.flatMap((member) => {
    if (member.kind !== 'declared') return []
    if (!overloads) return member.candidates.slice(0, 1)
    return member.candidates.find((candidate) => haveSameParameters(program, { entity: method }, candidate)) ?? []
  })
  for (const { entity } of overridden)
    link(links, definitionOf(program, method), definitionOf(program, entity), 'overrides')
  const isForeign =
    overridden.some(({ entity }) => nodeOf(entity) === undefined) ||
    members.some((member) => member.kind !== 'declared' && member.kind !== 'missing')
  // An underscore only asks for privacy, so such a method may still override one.
  if (isForeign && (visibility !== 'private' || name.startsWith('_')))
    links.mark(nodeOf(definitionOf(program, method)) as NodeRef, 'weak')
}

/** Links the types of any file to the interfaces of `unit` that they fit. */
export function linkImplicitInterfaces(program: Program, unit: Unit, links: Links): void {
  for (const contract of unit.entities.filter(({ declaration }) => declaration.structural)) {
    const isOpen = ancestryOf(program, contract).some(({ kind }) => kind === 'external')
    const required = lineageOf(program, contract).flatMap(methodsOf)
    const wanted = required.map((method) => asRequiredBy(program, contract, method))
    for (const type of program.attachments.typesThatMayHave(required.map(({ declaration }) => declaration.name))) {
      const provided = implementations(program, type, wanted)
      if (!provided) continue
      link(links, type, contract, 'inherits', Code.structure)
      // What the interface embeds from outside may require any of the type's public methods.
      for (const method of isOpen ? program.attachments.to(type).flatMap(methodsOf) : []) {
        if (symbolOf(method)?.visibility === 'public' && !provided.includes(method))
          links.mark(nodeIn(method.unit, method.declaration.symbol), 'weak')
      }
      for (const [index, method] of provided.entries()) {
        if (!method.declaration.isAbstract) link(links, method, required[index], 'overrides', Code.structure)
      }
    }
  }
}

/** A method of a generic interface that another embeds has the type arguments that it is embedded with. */
function asRequiredBy(program: Program, contract: Entity, method: Entity): Candidate {
  const member = memberOf(program, instanceOf(contract), method.declaration.name, METHOD_SPACE, contract.unit)
  return (member.kind === 'declared' && member.candidates.find(({ entity }) => entity === method)) || { entity: method }
}

/** The methods by which `type` provides each of `required`, if it provides them all. */
function implementations(program: Program, type: Entity, required: Candidate[]): Entity[] | undefined {
  const provided: Entity[] = []
  for (const wanted of required) {
    const member = memberOf(program, instanceOf(type), wanted.entity.declaration.name, METHOD_SPACE, type.unit)
    const method = member.kind === 'declared' ? member.candidates[0] : undefined
    if (!method || !implementsMethod(program, method, wanted)) return undefined
    provided.push(method.entity)
  }
  return provided
}

function implementsMethod(program: Program, method: Candidate, wanted: Candidate): boolean {
  const { unit, declaration } = method.entity
  const isPrivate = symbolOf(method.entity)?.visibility === 'internal'
  if (declaration.role !== 'function' || (isPrivate && folderOf(unit.path) !== folderOf(wanted.entity.unit.path)))
    return false
  return agrees(resultOf(program, method), resultOf(program, wanted)) && haveSameParameters(program, method, wanted)
}

function agrees(given: Value, asked: Value): boolean {
  const isGeneric = (item: Value | undefined): boolean =>
    item?.kind === 'instance' && item.type.declaration.role === 'typeParameter'
  if (isGeneric(asked)) return true
  if (given.kind === 'function') return asked.kind === 'function'
  if (given.kind === 'tuple' && asked.kind === 'tuple' && asked.items.some(isGeneric))
    return (
      given.items.length === asked.items.length &&
      asked.items.every((item, at) => isGeneric(item) || isSame(given.items[at], item, 1))
    )
  return isSame(given, asked, 2)
}

function link(links: Links, from: Entity, to: Entity, kind: 'overrides' | 'inherits', bits = 0): void {
  const [source, target] = [nodeOf(from), nodeOf(to)]
  if (source && target && !isSameNode(source, target)) links.add(source, target, kind, Code.atOrigin | bits)
}
