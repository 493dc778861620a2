import { appendTo } from '@codemap/core/internal'
import type { CallExpression, Ref } from '@codemap/core/lowered'
import { calledName } from '../records/called-names.js'
import { About } from '../resolve/keys.js'
import type { Unit } from '../resolve/unit.js'

const bodies = new WeakMap<Unit, Body>()

/** The way into the code of a file's functions. Whoever takes it is resolved again when any of that code changes. */
export function bodyOf(unit: Unit): Body {
  unit.note(About.body)
  let body = bodies.get(unit)
  if (!body) {
    body = new Body(unit)
    bodies.set(unit, body)
  }
  return body
}

/** A longer path than `till.drawer.coins` is seldom written twice. */
const LONGEST_PATH = 4

/** What a file's expressions do with names and variables. */
class Body {
  private readonly callsByName = new Map<string, CallExpression[]>()
  private readonly callsByCallee = new Map<Ref, CallExpression>()
  private membersByVariable: Map<string, Set<string>> | undefined

  constructor(private readonly unit: Unit) {
    const { expressions } = unit.lowered
    const written = new Set(unit.lowered.readReferences())
    for (let ref = 0; ref < expressions.length; ref++) {
      const expression = expressions.at(ref)
      if (expression.form !== 'call') continue
      if (written.has(ref)) this.callsByCallee.set(expression.of, expression)
      const name = expression.args.length > 0 ? calledName(expressions, expression.of) : undefined
      if (name !== undefined) appendTo(this.callsByName, name, expression)
    }
  }

  /** Those with arguments, in order. */
  callsNamed(name: string): CallExpression[] {
    return this.callsByName.get(name) ?? []
  }

  /** The call of `callee`, if the source spells one out. */
  callOf(callee: Ref): CallExpression | undefined {
    return this.callsByCallee.get(callee)
  }

  /** A text that is the same wherever one variable, or one path of fields from it, is read. */
  variableAt(ref: Ref, reach = LONGEST_PATH): string | undefined {
    const { expressions, scopes } = this.unit.lowered
    const expression = expressions.at(ref)
    if (expression.form === 'self') return `${expression.declaration}`
    if (expression.form === 'member') {
      const holder = reach > 1 ? this.variableAt(expression.of, reach - 1) : undefined
      return holder && `${holder}.${expression.name}`
    }
    if (expression.form !== 'name') return undefined
    // A block may bind its function's variable again, so the outermost binding below the file's own counts.
    let home = 0
    for (let scope = expression.scope; scope > 0; scope = scopes.at(scope).parent)
      if (this.unit.bindingsUnnoted(scope, expression.name)) home = scope
    return `${home} ${expression.name}`
  }

  /** The members that are read or called on the variable at `ref`, anywhere. */
  membersUsedOn(ref: Ref): ReadonlySet<string> {
    if (!this.membersByVariable) {
      this.membersByVariable = new Map()
      for (const expression of this.unit.lowered.expressions) {
        if (expression.form !== 'member' || !/^_?[a-z]/i.test(expression.name)) continue
        const variable = this.variableAt(expression.of)
        if (variable === undefined) continue
        this.membersByVariable.set(variable, (this.membersByVariable.get(variable) ?? new Set()).add(expression.name))
      }
    }
    return this.membersByVariable.get(this.variableAt(ref) ?? '') ?? new Set()
  }
}
