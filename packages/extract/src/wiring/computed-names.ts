/** Methods that an object looks up on itself by a name whose start is written out, as a visitor does with `"visit_" + kind`. */
import { hashText } from '@codemap/core/internal'
import { Term, Wire } from '@codemap/core/lowered'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Rows } from './rows.js'
import { valueIn } from './shapes.js'

/** A string that goes on after some letters: by a sum, an interpolation or a format. */
const STARTS_A_NAME = /^[f:]?["'`]([A-Za-z_]{2,40})(?:["']\s*[+.]\s*[\w$]|[$#]?\{|%s|\$\w)/
const OWN = /^(self|cls|this|\$this)$/
const LONGEST = 200

export class ComputedNames {
  /** By the name of a variable: the start of the text that it was last given. */
  private readonly starts = new Map<string, string>()

  constructor(private readonly rows: Rows) {}

  noteAssignment(target: SyntaxNode, value: SyntaxNode): void {
    const start = startOf(value)
    if (start) this.starts.set(target.text, start)
    else if (this.starts.size > 0) this.starts.delete(target.text)
  }

  /** Python's `getattr(self, name)`, and Ruby's `send(name)`. */
  noteCall(word: string, receiver: SyntaxNode | undefined, given: SyntaxNode[], site: number): void {
    if (word === 'getattr') this.noteMember(valueIn(given[0]), valueIn(given[1]), site)
    else if (/^(public_send|send|__send__)$/.test(word) && (!receiver || OWN.test(receiver.text)))
      this.note(valueIn(given[0]), site)
  }

  /** `this[name]`, and PHP's `$this->$name()`. */
  noteMember(holder: SyntaxNode | undefined, name: SyntaxNode | undefined, site = -1): void {
    if (holder && holder.end - holder.start < 6 && OWN.test(holder.text)) this.note(name, site)
  }

  private note(name: SyntaxNode | undefined, site: number): void {
    const start = name && (startOf(name) ?? this.starts.get(name.text))
    if (!start) return
    const { rows } = this
    rows.add(
      Wire.callsByStart,
      rows.ownerAt(name.start),
      site,
      [Term.key, -1, hashText(start)],
      [Term.none, start.length, 0],
    )
  }
}

function startOf(node: SyntaxNode): string | undefined {
  const isText = /string|binary|delimited_symbol|^call$/.test(node.type) && node.end - node.start < LONGEST
  return isText ? STARTS_A_NAME.exec(node.text)?.[1] : undefined
}
