/** The wiring of a user interface's state: what sets a component's state, and the actions that a store is sent and handles. */
import { hashText } from '@codemap/core/internal'
import { Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { type Frame, type Origin, type Origins, OWN_CLASS } from './origins.js'
import type { Rows } from './rows.js'
import { partsOf, shapeOf } from './shapes.js'

export class Stores {
  /** The statements that the walk is in. */
  readonly switches: SyntaxNode[] = []
  /** The entries of a store's options that hold its handlers. */
  private readonly entries: SyntaxNode[] = []

  constructor(
    private readonly rows: Rows,
    private readonly origins: Origins,
  ) {}

  noteEntry(pair: SyntaxNode): void {
    if (/^(reducers|mutations|actions)$/.test(pair.first?.text ?? '')) this.entries.push(pair)
  }

  /** `const [count, setCount] = useState()`. */
  noteState(pattern: SyntaxNode, call: SyntaxNode, frame: Frame): void {
    if (/^(useState|useReducer)$/.test(partsOf(call).name?.text ?? ''))
      frame.variables.set(`set ${pattern.children[1]?.text}`, [[Term.node, this.rows.ownerAt(pattern.start), 0]])
  }

  noteCall(
    word: string,
    receiver: SyntaxNode | undefined,
    [action]: SyntaxNode[],
    owner: number,
    site: number,
    frame: Frame,
  ): void {
    const setsOwnState = receiver?.type === 'this' && (word === 'setState' || word === 'forceUpdate')
    const setter = setsOwnState ? OWN_CLASS : receiver ? undefined : `set ${word}`
    const component = setter && this.origins.inVariable(setter, frame)[0]
    if (component) this.rows.add(Wire.setsState, owner, site, [Term.node, component[1], 0])
    if ((word !== 'dispatch' && word !== 'commit') || !action) return
    const creator = shapeOf(action) === 'call' ? partsOf(action).name : undefined
    const type = action.children.find((entry) => entry.type === 'pair' && entry.first?.text === 'type')?.last
    const key: Origin | undefined = creator
      ? [Term.key, -1, hashText(creator.text)]
      : this.keyOf(type ?? action, type === undefined)
    if (key) this.rows.add(Wire.sendsAction, owner, site, key)
  }

  /** A method among a store's handlers takes the action of its name. */
  handleMethod(method: SyntaxNode, own: number, name: string): void {
    if (this.entries.some(({ start, end }) => start < method.start && method.end < end))
      this.rows.add(Wire.handlesAction, own, -1, [Term.key, -1, hashText(name)])
  }

  /** A case of `switch (action.type)`. */
  handleCase(node: SyntaxNode): void {
    const subject = this.switches.at(-1)?.field('value')?.text
    const key = subject === '(action.type)' ? this.keyOf(node.field('value')) : undefined
    if (key) this.rows.add(Wire.handlesAction, this.rows.ownerAt(node.start), key[1], key)
  }

  /** The name of an event or an action. With `isPath`, a string's last segment is the name. */
  keyOf(node: SyntaxNode | undefined, isPath = false): Origin | undefined {
    if (!node) return undefined
    if (node.type === 'simple_symbol') return [Term.key, -1, hashText(node.text.slice(1))]
    if (node.type.includes('string')) {
      const text = node.text.slice(1, -1)
      return [Term.key, -1, hashText(isPath ? text.slice(text.lastIndexOf('/') + 1) : text)]
    }
    const reference = shapeOf(node) === 'call' ? -1 : this.origins.referenceAt(node.last ?? node)
    return reference < 0 ? undefined : [Term.key, reference, 0]
  }
}
