import { Space } from '@codemap/core/lowered'
import type { Part } from '../modules/module-system.js'
import { evaluate, read } from '../resolve/evaluate.js'
import { lineageOf, methodsOf } from '../resolve/hierarchy.js'
import { About } from '../resolve/keys.js'
import { inScope } from '../resolve/names.js'
import type { Program } from '../resolve/program.js'
import { type Entity, symbolOf } from '../resolve/unit.js'
import { MISSING, optionsOf, type Value } from '../resolve/values.js'

/** All that a user of these parts of modules can name, through re-exports and public submodules. */
export function exportedBy(program: Program, parts: Part[], wanted?: RegExp): Entity[] {
  const exported: Entity[] = []
  const queue = [...parts]
  const seen = new Set<string>()
  for (const part of queue) {
    const { unit, scope } = part
    if (seen.has(`${scope} ${unit.path}`)) continue
    seen.add(`${scope} ${unit.path}`)
    const bindings = unit.allBindings(scope)
    const { opens = [] } = unit.lowered.scopes.at(scope)
    unit.note(About.openings)
    const names = new Set(
      bindings
        .filter(
          ({ name, private: isPrivate }) =>
            (!isPrivate || name === 'default' || name === '=') && wanted?.test(name) !== false,
        )
        .map(({ name }) => name),
    )
    const members = [...names].flatMap((name) => optionsOf(inScope(program, part, name, Space.any) ?? MISSING))
    for (const member of [
      ...members,
      ...opens.filter((opening) => !opening.private).map(({ of }) => evaluate(program, unit, of)),
    ]) {
      const isNamespace = member.kind === 'declared' && member.candidates[0].entity.declaration.role === 'namespace'
      const value = isNamespace ? read(program, member) : member
      if (value.kind === 'module') queue.push(...value.module.parts)
      // What CommonJS exports may be an object's methods.
      if (member.kind === 'instance' && !members.includes(member))
        exported.push(
          ...methodsIn(program, member).filter(({ declaration }) => wanted?.test(declaration.name) !== false),
        )
      for (const { entity } of member.kind === 'declared' ? member.candidates : []) exported.push(entity)
    }
  }
  return exported
}

/** The methods of an object or a class, with those that it inherits. */
export function methodsIn(program: Program, value: Value): Entity[] {
  const instance = value.kind === 'class' ? value.of : value
  const types = instance.kind === 'instance' ? lineageOf(program, instance.type) : []
  return types.flatMap(methodsOf).filter((method) => symbolOf(method)?.kind === 'method')
}
