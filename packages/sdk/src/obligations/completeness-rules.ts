import { type CodeGraph, CodemapError, type CodeNode } from '@codemap/core'
import { findNode } from '@codemap/graph/records'
import { type CompletenessRule, type Failure, withWhy } from './obligations.js'

/** Gives the code of a symbol or file, without comments. */
export type CodeReader = (node: CodeNode) => Promise<string>

const DATA_KINDS: ReadonlySet<string> = new Set(['field', 'property', 'variant'])

export async function checkCompleteness(
  rule: CompletenessRule,
  graph: CodeGraph,
  codeOf: CodeReader,
): Promise<Failure[]> {
  const found = [rule.type, rule.in].flat().map((name) => find(graph, name))
  const stale = found.filter((entry) => 'missing' in entry)
  if (stale.length > 0) return stale
  const [type, ...places] = found as CodeNode[]
  const members = (await membersOf(graph, type, rule.optional === true, codeOf)).filter(
    (name) => !rule.except?.includes(name),
  )
  if (members.length === 0)
    return [staleRule(rule.type, `${type.id} has no required member; set "optional": true, or name another type`)]
  const failures: Failure[] = []
  for (const place of places) {
    const code = await codeOf(place)
    for (const missing of members.filter((member) => !names(code, member))) {
      const message = withWhy(`${place.name} lacks ${type.name}.${missing}`, rule)
      failures.push({ kind: 'missing-member', missing, file: place.file, line: place.line ?? 1, message })
    }
  }
  return failures
}

function find(graph: CodeGraph, name: string): CodeNode | Failure {
  try {
    return findNode(graph, name)
  } catch (error) {
    if (!(error instanceof CodemapError) || !error.code.endsWith('-symbol')) throw error
    const candidates = error.candidates.length > 0 ? `: ${error.candidates.slice(0, 5).join(', ')}` : ''
    return staleRule(name, error.message + candidates)
  }
}

function staleRule(missing: string, problem: string): Failure {
  return { kind: 'stale-rule', missing, message: `a completeness rule cannot be checked: ${problem}` }
}

/** The data of a type and its bases, the methods of an interface, or the strings of a union. */
async function membersOf(
  graph: CodeGraph,
  type: CodeNode,
  withOptional: boolean,
  codeOf: CodeReader,
): Promise<string[]> {
  const members = new Map<string, boolean>()
  const types = new Set([type])
  for (const owner of types) {
    const neighbours = (kind: 'contains' | 'inherits'): CodeNode[] =>
      graph.edgesFrom(owner.id, [kind]).flatMap(({ to }) => graph.node(to) ?? [])
    const isContract = ['interface', 'trait', 'type'].includes(type.kind)
    const own = neighbours('contains').filter(({ kind, signature = '' }) =>
      type.kind === 'enum'
        ? kind === 'variant'
        : (DATA_KINDS.has(kind) || (isContract && kind === 'method')) && !/\bstatic\b|\bClassVar\b/.test(signature),
    )
    for (const member of own) if (!members.has(member.name)) members.set(member.name, isOptional(member, owner))
    for (const base of neighbours('inherits')) types.add(base)
  }
  if (members.size > 0) return [...members].filter(([, optional]) => withOptional || !optional).map(([name]) => name)
  const strings = type.kind === 'type' ? (await codeOf(type)).matchAll(/(?<=[=|[,]\s*)(['"])(.+?)\1/g) : []
  return [...new Set(Array.from(strings, ([, , text]) => text))]
}

function isOptional({ name, signature = '' }: CodeNode, owner: CodeNode): boolean {
  const rest = signature.slice(signature.indexOf(name) + name.length)
  if (/^['"]?\?|\bNotRequired\[/.test(rest)) return true
  return /\btotal\s*=\s*False/.test(owner.signature ?? '') && !/\bRequired\[/.test(rest)
}

/** By its own name, or through an accessor such as `getRetries`. */
function names(code: string, member: string): boolean {
  const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const accessor = `(get|set|is|with)(${literal(member[0].toUpperCase() + member.slice(1))}|_${literal(member)})`
  return new RegExp(`(?<![\\p{L}\\d_$])(${literal(member)}|${accessor})(?![\\p{L}\\d_$])`, 'u').test(code)
}
