/** The numbered steps that open an answer. */
import { type CodeGraph, type CodeNode, type FlowStep, parseId } from '@codemap/core'

/** A later flow that starts at a step of an earlier one is a branch of it, and goes on with the numbering. */
export function flowLines(graph: CodeGraph, flows: FlowStep[][]): string[] {
  const numbers = new Map<CodeNode, number>()
  let count = 0
  return flows.flatMap((steps, index) => {
    const lines =
      index === 0 ? [] : [numbers.has(steps[0].node) ? `Also, from ${numbers.get(steps[0].node)}:` : 'Also:']
    for (const [at, step] of steps.entries()) {
      const { node, storage } = step
      const previous = steps[at - 1]?.node
      const manner = previous ? mannerOf(graph, step, previous, numbers.get(previous) ?? 0) : ''
      if (!numbers.has(node) || index === 0) {
        numbers.set(node, ++count)
        lines.push(`${count}. ${placeOf(node)}${manner}`)
      } else if (previous) lines.push(`Then ${numbers.get(node)}${manner}`)
      if (storage)
        lines.push(`${++count}. ${storage.name}(), storage by its name, called at ${storage.file}:${storage.line}`)
    }
    return lines
  })
}

export function nameOf({ id, name }: CodeNode): string {
  return parseId(id).qualifiedName?.replace(/\([^()]*\)/g, '') ?? name
}

export function placeOf(node: CodeNode): string {
  return node.kind === 'file' ? node.file : `${nameOf(node)} (${node.file}:${node.line ?? node.startLine})`
}

function mannerOf(graph: CodeGraph, { how, via, site }: FlowStep, previous: CodeNode, number: number): string {
  const where = site ? `${site.file}:${site.line}${site.provenance === 'guessed' ? ' (guessed)' : ''}` : ''
  if (how === 'calls') return `, called at ${where}`
  if (how === 'mentions') return site ? `, passed on at ${where}` : `, declared inside ${number}`
  if (how !== 'dispatches') return ', next in the trace'
  if (via === 'trace') return `, seen to run under ${number} in a trace`
  if (via === 'render') return `, rendered at ${where}`
  if (via !== 'override') return `, run ${via === 'before' ? `before ${number}` : `via ${via}`}, wired at ${where}`
  const siblings = graph.edgesTo(previous.id, ['overrides']).filter(({ from }) => graph.node(from)?.role === 'source')
  return `, which implements ${number}${siblings.length > 1 ? ` (one of ${siblings.length})` : ''}`
}
