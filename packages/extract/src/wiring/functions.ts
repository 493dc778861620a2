/** Which symbol each function defines, and what its parameters hold. */
import { Slot, slotOf, Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { type FileNotes, LAST_POSITION } from './file-notes.js'
import { type Frame, NO_ORIGINS, type Origin, OWN_CLASS } from './origins.js'
import { isVariadic, namesIn, parametersOf } from './shapes.js'
import { MAY_BE_FUNCTION } from './verbs.js'

const LABELS_ARGUMENTS = /^(python|notebook|kotlin|swift|csharp|php|ruby)$/

export class Functions {
  /** What a lambda's first parameter holds, as in `listeners.forEach((listener) => ...)`. */
  readonly items = new Map<SyntaxNode | undefined, readonly Origin[]>()
  /** Lambdas that only help to work out a value, and so are not that value. */
  readonly consumed = new Set<SyntaxNode | undefined>()
  /** The symbols whose function has been met. */
  private readonly defined = new Set<number>()
  private readonly labelsArguments: boolean

  constructor(private readonly at: FileNotes) {
    const { definitions, named } = at.origins
    this.labelsArguments = LABELS_ARGUMENTS.test(at.file.language)
    for (const [body, { start }] of at.file.handlers) {
      definitions.set(body, named.get(start) as number)
      this.defined.add(named.get(start) as number)
    }
  }

  /** Binds a function's parameters, and gives its node if it is a symbol's. */
  enter(node: SyntaxNode, { variables }: Frame): number {
    const own = node.type === 'primary_constructor' ? this.at.rows.ownerAt(node.start) : this.define(node)
    const parameters = parametersOf(node)
    const item = this.items.get(node) ?? NO_ORIGINS
    if (parameters.length === 0 && item.length > 0) variables.set('it', item).set('$0', item)
    if (own > 0 && this.at.file.language === 'ruby') variables.set('&', [[Term.own, own, Slot.block]])
    let position = 0
    for (const parameter of parameters) {
      const isSpread = (parameter.field('pattern') ?? parameter).type === 'object_pattern'
      for (const name of namesIn(parameter)) {
        if (position === 0 && (name.text === 'self' || name.text === 'cls')) continue
        const label = (parameter.field('external_name') ?? name.first ?? name).text
        const slots = isSpread ? [] : [Math.min(position++, LAST_POSITION)]
        if (isSpread || this.labelsArguments) slots.push(slotOf(label))
        if (parameter === parameters.at(-1) && this.takesBlock(parameter)) slots.push(Slot.block)
        const origins =
          own > 0 && this.mayBeFunction(parameter)
            ? slots.map((slot): Origin => [Term.own, own, slot])
            : position === 1
              ? item
              : NO_ORIGINS
        variables.set(name.text, origins)
        if (own > 0 && origins.length > 0 && isVariadic(parameter)) this.at.rows.add(Wire.gathers, own, -1, origins[0])
        // A parameter that declares a field.
        const field = this.at.origins.named.get((name.first ?? name).start)
        if (field !== undefined) this.at.rows.flow(name, origins, [[Term.node, field, 0]])
      }
      if (isSpread) position++
    }
    const { parent, name = '' } = this.at.file.symbols[own - 1] ?? {}
    if (parent === undefined) return own
    if (/^(class|module)$/.test(this.at.file.symbols[parent].kind))
      variables.set(OWN_CLASS, [[Term.own, parent + 1, 0]])
    this.at.stores.handleMethod(node, own, name)
    return own
  }

  /** The first function in a symbol is its definition, or its initial value. */
  define(node: SyntaxNode): number {
    const known = this.at.origins.definitions.get(node)
    if (known !== undefined || this.consumed.has(node)) return known ?? 0
    const owner = this.at.rows.ownerAt(node.field('name')?.start ?? node.start)
    const kind = this.at.file.symbols[owner - 1]?.kind
    if (
      !kind ||
      this.defined.has(owner) ||
      !/^(function|method|constructor|constant|variable|field|property)$/.test(kind)
    )
      return 0
    this.defined.add(owner)
    this.at.origins.definitions.set(node, owner)
    if (/^(constant|variable|field)$/.test(kind))
      this.at.rows.add(Wire.flows, owner, -1, [Term.lambda, -1, -1], [Term.node, owner, 0])
    return owner
  }

  private takesBlock({ type }: SyntaxNode): boolean {
    return type === 'block_parameter' || this.at.file.language === 'kotlin' || this.at.file.language === 'swift'
  }

  private mayBeFunction(parameter: SyntaxNode): boolean {
    const type = parameter.field('type')
    if (!this.at.namesFunctions) return MAY_BE_FUNCTION.test(type?.text ?? '')
    return (
      type?.type !== 'predefined_type' &&
      !(
        type?.type === 'primitive_type' &&
        /^(const )?(int|char|bool|string|size_t|u?int\d+_t)\b[^(]*$/.test(parameter.text)
      )
    )
  }
}
