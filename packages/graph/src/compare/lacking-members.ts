/** Implementations that lack a member which their interface or abstract base requires. */
import type { CodeNode, Finding } from '@codemap/core'
import { Space } from '@codemap/core/lowered'
import { memberOf } from '../resolve/members.js'
import { type Entity, symbolOf } from '../resolve/unit.js'
import { instanceOf, optionsOf } from '../resolve/values.js'
import type { Comparison } from './comparison.js'
import { quote } from './fate.js'
import type { Side } from './side.js'
import { hasOutsideBase } from './standing.js'

const TYPES = ['class', 'interface', 'struct', 'trait', 'enum', 'type']

export function findLackingMembers(comparison: Comparison): Finding[] {
  const { before, after } = comparison
  return requirementsAtStake(comparison).flatMap((member) => {
    const contract = after.graph.node(member.parent ?? '')
    if (!contract || !isRequired(after, member, contract)) return []
    const [oldMember, oldContract] = [member, contract].map((node) => comparison.earlier(node))
    // A type that only fits an interface stops being its heir when it lacks a member.
    const former = oldContract ? heirsOf(before, oldContract).flatMap((heir) => comparison.later(heir) ?? []) : []
    const isStructural = after.entitiesFor(contract).some(({ unit }) => unit.dialect.traits.implicitInterfaces)
    const heirs = isStructural ? former.filter((heir) => isUsedAs(after, heir, contract)) : heirsOf(after, contract)
    return heirs.flatMap((heir): Finding[] => {
      const oldHeir = comparison.earlier(heir)
      if (!isConcrete(after, heir) || !lacks(after, heir, member)) return []
      if (oldHeir && oldMember && isRequired(before, oldMember, contract) && lacks(before, oldHeir, oldMember))
        return []
      const renamed = oldMember && oldMember.name !== member.name ? ` (it was \`${oldMember.name}\`)` : ''
      const message = `${quote(heir)} lacks \`${member.signature}\`${renamed}, which ${quote(contract)} requires`
      const cause = comparison.edited.has(member.file) ? member : heir
      return [
        {
          kind: 'broken',
          file: heir.file,
          line: heir.line ?? 1,
          message,
          cause: { file: cause.file, line: cause.line ?? 1 },
        },
      ]
    })
  })
}

/** Members that are new or changed, and those whose implementation changed or went. */
function requirementsAtStake(comparison: Comparison): CodeNode[] {
  const { before, after, edited } = comparison
  const changed = [...edited].flatMap((path) => [
    ...after.graph.symbolsIn(path).filter((node) => {
      const old = comparison.earlier(node)
      return !old || comparison.hasNewSignature(old, node)
    }),
    ...before.graph.symbolsIn(path).flatMap((old) => {
      const now = comparison.later(old)
      if (now && !comparison.hasNewSignature(old, now)) return []
      return before.graph
        .edgesFrom(old.id, ['overrides'])
        .flatMap(({ to }) => comparison.later(before.graph.node(to) as CodeNode) ?? [])
    }),
  ])
  return [...new Set(changed)].filter(({ kind }) => kind === 'method' || kind === 'property' || kind === 'field')
}

function isRequired(side: Side, member: CodeNode, contract: CodeNode): boolean {
  if (!TYPES.includes(contract.kind) || member.signature?.includes(`${member.name}?`)) return false
  const entities = side.entitiesFor(member)
  if (entities.length === 0 || /\b(static|native|extern|partial)\b/.test(member.signature ?? '')) return false
  const isDescribed = contract.kind === 'interface' && entities[0].unit.dialect.traits.modules === 'paths'
  return isDescribed || entities.every(isAbstract)
}

function isAbstract(entity: Entity): boolean {
  const annotations = symbolOf(entity)?.annotations ?? []
  return (
    annotations.includes('abstractmethod') ||
    (entity.declaration.isAbstract === true && !annotations.includes('overload'))
  )
}

function heirsOf({ graph }: Side, type: CodeNode): CodeNode[] {
  const found = new Set([type])
  for (const { id } of found)
    for (const { from } of graph.edgesTo(id, ['inherits'])) found.add(graph.node(from) as CodeNode)
  return [...found].slice(1)
}

/** Where classes need not say that they are abstract, one with heirs of its own may be. */
function isConcrete(side: Side, type: CodeNode): boolean {
  if (
    !['class', 'struct', 'enum'].includes(type.kind) ||
    /\b(abstract|declare|expect)\b|\bABC/.test(type.signature ?? '')
  )
    return false
  const saysSo = side
    .entitiesFor(type)
    .some(({ unit }) => !['source-roots', 'includes'].includes(unit.dialect.traits.modules))
  return (saysSo && type.kind !== 'enum') || heirsOf(side, type).length === 0
}

/** Fitting an interface may be chance, unless some function names both. */
function isUsedAs({ graph }: Side, type: CodeNode, contract: CodeNode): boolean {
  const usersOf = ({ id }: CodeNode): string[] => graph.edgesTo(id, ['references', 'invokes']).map(({ from }) => from)
  const users = new Set(usersOf(contract))
  return usersOf(type).some((id) => users.has(id))
}

function lacks(side: Side, type: CodeNode, member: CodeNode): boolean {
  const entity = side.entitiesFor(type).find(({ declaration }) => declaration.role === 'type')
  const [wanted] = side.entitiesFor(member)
  const [contract] = side.entitiesFor(side.graph.node(member.parent ?? '') ?? member)
  if (!entity || !wanted) return false
  const { overloads, modules, implicitInterfaces, dereferenceName } = entity.unit.dialect.traits
  const countsParameters = overloads || implicitInterfaces || dereferenceName !== undefined
  return side.ask(entity.unit, (program) => {
    const space = overloads && member.kind === 'method' ? Space.callable : Space.value | Space.callable
    const found = optionsOf(memberOf(program, instanceOf(entity), wanted.declaration.name, space, entity.unit))
    if (found.some(({ kind }) => kind !== 'declared' && kind !== 'missing')) return false
    const provides = ({ entity: own }: { entity: Entity }): boolean => {
      const owner = side.graph.node(side.nodeFor(own)?.parent ?? '')
      // Embedding an interface gives a type its methods.
      const isOnlyDeclared =
        (isAbstract(own) && own.declaration.role === 'function') || (modules === 'paths' && owner?.kind === 'interface')
      if (isOnlyDeclared && !implicitInterfaces && owner?.id !== type.id) return false
      const [given, asked] = [own, wanted].map(({ declaration }) => declaration.parameters?.length)
      return !countsParameters || given === undefined || given === asked
    }
    if (found.some((option) => option.kind === 'declared' && option.candidates.some(provides))) return false
    // An implementation of a trait lists its own members; elsewhere a base from outside may supply one.
    return dereferenceName !== undefined || !hasOutsideBase(program, entity, contract)
  })
}
