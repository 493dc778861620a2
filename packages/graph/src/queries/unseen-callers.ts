/** Signs that a method is called although no edge leads to it. Each spares some dead code, so that less is wrongly listed. */
import type { CodeGraph, CodeNode } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { nodeAt } from './listing.js'

/** Where a value serves wherever its members fit, with no declaration to say so. */
const DUCK_TYPED = /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|rb)$/
const SCRIPT = /\.[cm]?[jt]sx?$/
/** Where a method's name can be computed, and a global or a facade can stand for any object. */
const DYNAMIC = /\.([cm]?[jt]sx?|py|rb|php)$/
/** Methods often share these first words for no such reason. */
const PLAIN_VERB = /^(get|set|is|has|to|as|add|remove|create|update|delete|find)$/
const LEAST_IN_A_FAMILY = 3

/** `live` is what edges reach. */
export function methodsWithUnseenCallers(graph: CodeGraph, nodes: CodeNode[], live: ReadonlySet<CodeNode>): CodeNode[] {
  const unreached = nodes.filter((node) => node.kind === 'method' && !live.has(node))
  const names = new Set(unreached.map(({ name }) => name))
  const used = new Map<string, CodeNode[]>()
  for (const node of nodes) {
    const isUsed = names.has(node.name) && graph.edgesTo(node.id, ['invokes', 'references']).length > 0
    if (isUsed && live.has(node)) appendTo(used, node.name, node)
  }
  const families = new Map<string | undefined, CodeNode[]>()
  for (const method of unreached) appendTo(families, familyOf(method), method)
  return unreached.filter((method) => {
    const owner = nodeAt(graph, method.parent ?? '')
    // What a library's generic function returns, as in `parse::<Till>(text).open()`, is taken to be the library's own.
    if ([...graph.openCalls({ name: method.name })].some(({ file }) => file === method.file)) return true
    if (!live.has(owner)) return false
    if (method.file.endsWith('.go')) return isForInterface(method, owner)
    // `socket.onerror = () => {}` gives a method to an object from elsewhere.
    if (owner.kind === 'file') return SCRIPT.test(method.file)
    const family = familyOf(method)
    if (family && (families.get(family)?.length ?? 0) >= LEAST_IN_A_FAMILY) return true
    if (isCalledOnAnOutsider(graph, method)) return true
    const namesakes = DUCK_TYPED.test(method.file) && method.visibility === 'public' ? used.get(method.name) : undefined
    return namesakes?.some((namesake) => standsFor(graph, nodeAt(graph, namesake.parent ?? namesake.id), owner))
  })
}

/** A class's methods with one first word, such as `eval_gt` and `eval_in`, are often called by a computed name. */
function familyOf({ name, file, parent, visibility }: CodeNode): string | undefined {
  const word = /^[a-z]+(?=[A-Z_])/.exec(name)?.[0]
  return word && visibility !== 'private' && DYNAMIC.test(file) && !PLAIN_VERB.test(word)
    ? `${parent} ${word}`
    : undefined
}

/** `window.bus.showError()` looks like a call into a library, but a library seldom shares a name of several words. */
function isCalledOnAnOutsider(graph: CodeGraph, { name, file, visibility }: CodeNode): boolean {
  if (visibility !== 'public' || !DYNAMIC.test(file) || !/[a-z][A-Z_]/.test(name)) return false
  const languageOf = (path: string): string => (SCRIPT.test(path) ? 'script' : path.slice(path.lastIndexOf('.')))
  return [...graph.openCalls({ name })].some((call) => languageOf(call.file) === languageOf(file))
}

/** Whether a use of a member of `type` may mean that of `other`: it is an interface, or the two have one base. */
function standsFor(graph: CodeGraph, type: CodeNode, other: CodeNode): boolean {
  if (SCRIPT.test(type.file) !== SCRIPT.test(other.file) || !DUCK_TYPED.test(type.file)) return false
  if (type.kind === 'interface' || /\bProtocol\b/.test(type.signature ?? '')) return true
  const bases = lineageOf(graph, type)
  return [...lineageOf(graph, other)].some((id) => bases.has(id))
}

/** A method that seals an interface, or a public one of a hidden type, which is there for a library's interface. */
function isForInterface(method: CodeNode, owner: CodeNode): boolean {
  if (method.visibility !== 'public') return owner.kind === 'interface' && method.signature === `${method.name}()`
  return owner.kind !== 'file' && owner.kind !== 'interface' && owner.visibility !== 'public'
}

function lineageOf(graph: CodeGraph, type: CodeNode): Set<string> {
  const ids = new Set([type.id])
  for (const id of ids) for (const { to } of graph.edgesFrom(id, ['inherits'])) ids.add(to)
  return ids
}
