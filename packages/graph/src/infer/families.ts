/** Families of methods: a method that overrides no other, which is the root, and all that override it. */
import { appendTo } from '@codemap/core/internal'
import { Space } from '@codemap/core/lowered'
import { attachedTo, lineageOf } from '../resolve/hierarchy.js'
import { Across } from '../resolve/keys.js'
import { memberOf } from '../resolve/members.js'
import type { Program } from '../resolve/program.js'
import { type Dialect, type Entity, isMethod, symbolOf } from '../resolve/unit.js'
import { instanceOf } from '../resolve/values.js'

/** The families of the methods that have a name. */
export function familiesNamed(program: Program, dialect: Dialect, name: string): Entity[][] {
  const find = (): Entity[][] => {
    const byRoot = new Map<Entity, Entity[]>()
    const methods = program.names.methodsNamed(name, (unit) => unit.dialect === dialect)
    // The overloads of a method are one symbol.
    for (const method of new Map(methods.map((each) => [symbolOf(each), each])).values())
      appendTo(byRoot, overriddenBy(program, method).at(-1) ?? method, method)
    return [...byRoot.values()]
  }
  return program.memo.at(0, () => program.memo.ask(dialect.prelude, dialect, name, [], find))
}

/** The methods that override `method`, outside tests. */
export function overriding(program: Program, method: Entity): Entity[] {
  if (!isMethod(method)) return []
  const family = familiesNamed(program, method.unit.dialect, method.declaration.name).find((each) =>
    each.includes(method),
  )
  return (family ?? []).filter((other) => !other.unit.isSupport && overriddenBy(program, other).includes(method))
}

/** The methods of the repository that `method` overrides, nearest first. */
export function overriddenBy(program: Program, method: Entity): Entity[] {
  if (!isMethod(method) || method.declaration.static) return []
  program.note(Across.method, method.declaration.name)
  const type = typeHolding(program, method)
  const inherited = (type ? lineageOf(program, type).slice(1) : []).map((base) =>
    ownMemberOf(program, base, method.declaration.name),
  )
  return [...new Set(inherited)].filter((each) => each && isMethod(each)) as Entity[]
}

/** The root of the one family that `methods` are in, or themselves if there are several families or only one method. */
export function narrowToRoot(program: Program, methods: Entity[]): Entity[] {
  if (methods.length < 2) return methods
  const [first, ...others] = methods.map((method) => [method, ...overriddenBy(program, method)])
  const shared = first.find((base) => others.every((line) => line.includes(base)))
  return shared ? [shared] : methods
}

/** The type that a member is declared in, or attached to. */
export function typeHolding(program: Program, member: Entity): Entity | undefined {
  const holder = member.unit.holderOf(member)
  if (holder?.declaration.role !== 'attachment') return holder
  const target = program.memo.at(0, () => attachedTo(program, holder))
  return target.kind === 'instance' ? target.type : undefined
}

/** The declaration in the repository that `name` leads to on an instance of `type`. */
export function ownMemberOf(program: Program, type: Entity, name: string): Entity | undefined {
  const find = (): Entity | undefined => {
    const member = memberOf(program, instanceOf(type), name, Space.value | Space.callable, type.unit)
    const entity = member.kind === 'declared' ? member.candidates[0].entity : undefined
    return entity?.unit.isPrelude ? undefined : entity
  }
  return program.memo.at(0, () => program.memo.ask(type.unit.dialect.prelude, type, `.${name}`, undefined, find))
}
