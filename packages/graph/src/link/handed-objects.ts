import type { Ref } from '@codemap/core/lowered'
import { evaluate } from '../resolve/evaluate.js'
import type { Program } from '../resolve/program.js'
import { symbolOf, type Unit } from '../resolve/unit.js'
import { methodsIn } from './exports.js'
import { type Links, nodeIn } from './links.js'

/** An object that is made as one of a library's options, as in `connect({ store: new Store() })`, is for it to call. */
export function markHandedObjects(program: Program, unit: Unit, links: Links): void {
  const { expressions, declarations, scopes } = unit.lowered
  const madeIn = (argument: Ref): Ref[] => {
    const literal = expressions.at(argument)
    const object = literal.form === 'self' ? declarations.at(literal.declaration) : undefined
    if (object?.name !== '' || object.members === undefined) return []
    return scopes.at(object.members).bindings.flatMap(({ value }) => {
      const option = expressions.at(value)
      return option.form === 'call' && option.construct ? [value] : []
    })
  }
  for (const ref of unit.lowered.readReferences()) {
    const call = expressions.at(ref)
    const made = call.form === 'call' ? call.args.flatMap(madeIn) : []
    if (call.form !== 'call' || made.length === 0 || evaluate(program, unit, call.of).kind !== 'external') continue
    for (const method of made.flatMap((each) => methodsIn(program, evaluate(program, unit, each))))
      if (symbolOf(method)?.visibility === 'public') links.mark(nodeIn(method.unit, method.declaration.symbol), 'weak')
  }
}
