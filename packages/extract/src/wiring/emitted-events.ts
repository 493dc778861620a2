/** The events of a Vue component. Each is a slot of its file, which a parent's `@save` fills and `emit('save')` calls. */
import { lowerBound } from '@codemap/core/internal'
import { slotOf, Term, Wire } from '@codemap/core/lowered'
import type { ListenerDraft } from '../lowering/draft.js'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import type { Origin } from './origins.js'
import type { Rows } from './rows.js'

const EMITS = /^(\$?emit|emits)$/
/** A receiver that is the component itself, and no bus or socket. */
const OWN = /^(this|context|ctx)$/
const EMITTED = /(?<![\w$.])\$?emit\(\s*['"]([^'"]+)['"]/g

export function emittedBy(word: string, receiver: SyntaxNode | undefined, event: SyntaxNode | undefined): Origin[] {
  const isOwn = EMITS.test(word) && (!receiver || OWN.test(receiver.text))
  return isOwn && event?.type === 'string' ? [ownEvent(event.text.slice(1, -1))] : []
}

/** `starts` has the offset of each reference. */
export function noteListeners(listeners: readonly ListenerDraft[], starts: readonly number[], rows: Rows): void {
  for (const { tag, event, start, code } of listeners) {
    const [first, end] = [start, start + code.length].map((offset) => lowerBound(starts, offset))
    const component = lowerBound(starts, tag)
    const emitted = Array.from(code.matchAll(EMITTED), ([, name]) => ownEvent(name))
    for (const own of emitted) rows.add(Wire.calls, 0, first < end ? first : -1, own)
    if (starts[component] === tag && first < end)
      rows.add(Wire.listens, 0, component, [Term.lambda, first, end], [Term.passed, component, slotOfEvent(event)])
  }
}

function ownEvent(name: string): Origin {
  return [Term.own, 0, slotOfEvent(name)]
}

/** `rowSaved` and `row-saved` are one event. */
function slotOfEvent(name: string): number {
  return slotOf(`@${name.replaceAll('-', '').toLowerCase()}`)
}
