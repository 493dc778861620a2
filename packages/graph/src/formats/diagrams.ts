/**
 * A graph as a picture. A file is a frame around its symbols, which stands for the `contains` edges. Boxes have made-up
 * names, so that text from the repository is only ever a label.
 *
 * @module
 */
import { type CodeEdge, type CodeGraph, type CodeNode, parseId } from '@codemap/core'

/** How one language writes each part of a picture. */
interface Notation {
  start: string
  end: string
  frame(name: string, label: string, boxes: string): string
  box(name: string, label: string): string
  arrow(from: string, to: string, label: string | undefined, isDashed: boolean): string
}

/** In characters. Graphviz refuses a string of over 16 KB. */
const LONGEST_LABEL = 400

export function dotOf(graph: CodeGraph): Iterable<string> {
  return draw(graph, {
    start: 'digraph codemap {\nrankdir=LR\nnode [shape=box]\n',
    end: '}\n',
    frame: (name, label, boxes) => `subgraph cluster_${name} {\nlabel=${dotText(label)}\n${boxes}}\n`,
    box: (name, label) => `${name} [label=${dotText(label)}]\n`,
    arrow: (from, to, label, isDashed) =>
      `${from} -> ${to}${label ? ` [label=${dotText(label)}]` : ''}${isDashed ? ' [style=dashed]' : ''}\n`,
  })
}

export function mermaidOf(graph: CodeGraph): Iterable<string> {
  return draw(graph, {
    start: 'flowchart LR\n',
    end: '',
    frame: (name, label, boxes) => `subgraph ${name}[${mermaidText(label)}]\n${boxes}end\n`,
    box: (name, label) => `${name}[${mermaidText(label)}]\n`,
    arrow: (from, to, label, isDashed) =>
      `${from} ${isDashed ? '-.->' : '-->'}${label ? `|${mermaidText(label)}|` : ''} ${to}\n`,
  })
}

function* draw(graph: CodeGraph, notation: Notation): Iterable<string> {
  const [containers, linked] = [new Set<string>(), new Set<string>()]
  for (const { from, to, kind } of graph.edges()) {
    if (kind === 'contains') containers.add(from)
    else linked.add(from).add(to)
  }
  const names = new Map<string, string>()
  const box = ({ id }: CodeNode, label: string): string => {
    // A container with no arrow of its own is already named by its frame, or in the labels of its members.
    if (containers.has(id) && !linked.has(id)) return ''
    const name = `n${names.size}`
    names.set(id, name)
    return notation.box(name, label)
  }
  // A heading or a key is worth a box only if an arrow touches it.
  const hasArrow = new Set([...linked].map((id) => graph.node(id)?.file))
  yield notation.start
  for (const [index, file] of graph.files({ all: true }).entries()) {
    if (file.format && !hasArrow.has(file.file)) continue
    const own = box(file, containers.has(file.id) ? file.name : file.file)
    const boxes = graph
      .symbolsIn(file.file)
      .filter(({ id, format }) => !format || linked.has(id))
      .map((node) => box(node, parseId(node.id).qualifiedName ?? node.name))
    yield boxes.length === 0 ? own : notation.frame(`f${index}`, file.file, own + boxes.join(''))
  }
  for (const edge of graph.edges()) {
    if (edge.kind === 'contains') continue
    yield notation.arrow(
      names.get(edge.from) as string,
      names.get(edge.to) as string,
      labelOf(edge),
      edge.confidence < 1,
    )
  }
  yield notation.end
}

/** Most arrows are calls, so those go unlabelled. */
function labelOf({ kind, via, sites }: CodeEdge): string | undefined {
  if (sites.length > 0 && sites.every((site) => site.contradicted)) return 'contradicted'
  return via ?? (kind === 'invokes' ? undefined : kind)
}

function displayable(label: string): string {
  const clipped = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label
  return clipped.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, '\ufffd')
}

/** In a label, Graphviz reads both backslash escapes and HTML entities. */
function dotText(label: string): string {
  return `"${displayable(label).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`
}

/**
 * Mermaid reads HTML, Markdown, icons, formulas and directives even between quotes, so all of ASCII but what is known
 * to be harmless is written as its code.
 */
function mermaidText(label: string): string {
  const special = /[^A-Za-z0-9_./(),\-\u0080-\uffff]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^-/g
  // Mermaid's own stand-ins for & and ; are replaced even when written as codes, so a word joiner splits them.
  const text = displayable(label).replace(/\ufb02(?=°)|¶(?=ß)/g, '$&\u2060')
  return `"${text.replace(special, (character) => `#${character.charCodeAt(0)};`) || ' '}"`
}
