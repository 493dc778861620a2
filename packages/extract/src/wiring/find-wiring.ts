/**
 * Notes where functions are passed, stored and called as values, for the graph's `dispatches` edges. It is one walk
 * for every language, over the shapes that they share.
 *
 * @module
 */
import { Slot, Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { Calls } from './calls.js'
import { noteListeners } from './emitted-events.js'
import { type FileNotes, notesFor, type Wired } from './file-notes.js'
import { Functions } from './functions.js'
import { Holdings } from './holdings.js'
import type { Frame } from './origins.js'
import { isSubscript, shapeOf } from './shapes.js'

/** Long chains of operators and calls go deeper, and lose their wiring. */
const DEEPEST = 400

export function findWiring(file: Wired): number[] {
  const at = notesFor(file)
  new Walker(at).visit(file.root, { variables: new Map() }, 0, 0)
  noteListeners(file.listeners, file.starts, at.rows)
  return at.rows.numbers
}

class Walker {
  private readonly functions: Functions
  private readonly holdings: Holdings
  private readonly calls: Calls

  constructor(private readonly at: FileNotes) {
    this.functions = new Functions(at)
    this.holdings = new Holdings(at, this.functions)
    this.calls = new Calls(at, this.functions, this.holdings)
  }

  /** `returner` is the node of the function that a `return` here leaves, or 0 in a lambda. */
  visit(node: SyntaxNode, outer: Frame, returner: number, depth: number): void {
    if (depth > DEEPEST) return
    const { rows, origins } = this.at
    let frame = outer
    let inner = returner
    switch (shapeOf(node)) {
      case 'function':
        frame = { outer, variables: new Map() }
        inner = this.functions.enter(node, frame)
        break
      case 'call':
        if (!isSubscript(node)) this.calls.call(node, frame)
        break
      case 'assignment':
        this.holdings.assign(node, frame)
        break
      case 'return':
        if (returner > 0) rows.flow(node, origins.of(node.first, frame), [[Term.own, returner, Slot.result]])
        break
      case 'export':
        rows.flow(node, origins.ofDeclared(node.field('value'), frame), [[Term.node, rows.ownerAt(node.end - 2), 0]])
        break
      case 'send':
        if (node.type === 'binary' && !node.has('<<')) break
        this.holdings.store(node.first, origins.of(node.last, frame), frame, Wire.joins)
        this.holdings.use(Wire.sends, node.first, frame)
        break
      case 'yield':
        if (this.at.file.language === 'ruby')
          for (const block of origins.inVariable('&', frame))
            rows.add(Wire.calls, rows.ownerAt(node.start), origins.firstReferenceIn(node), block)
        break
      case 'element':
        this.calls.element(node, frame)
        break
      case 'case':
        this.at.stores.handleCase(node)
        break
      default:
        if (node.type === 'unary_expression' && node.has('<-')) this.holdings.use(Wire.receives, node.first, frame)
        else if (node.type === 'declaration' && this.at.file.language === 'cpp') this.calls.construct(node, frame)
        else if (node.fieldName === 'superclasses' && /\bProtocol\b/.test(node.text))
          rows.add(Wire.isProtocol, rows.ownerAt(node.start), -1, [Term.none, 0, 0])
    }
    const { children } = node
    if (node.type === 'switch_statement') this.at.stores.switches.push(node)
    else if (node.type === 'pair') this.at.stores.noteEntry(node)
    else if (node.type === 'subscript_expression') this.at.computed.noteMember(node.first, node.last)
    else if (node.type === 'member_call_expression') this.at.computed.noteMember(node.first, node.field('name'))
    for (let index = 0; index < children.length; index++) {
      const child = children[index]
      if (child.children.length > 0 || child.type === 'yield') this.visit(child, frame, inner, depth + 1)
    }
    if (node.type === 'switch_statement') this.at.stores.switches.pop()
  }
}
