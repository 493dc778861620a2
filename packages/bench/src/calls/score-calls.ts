import type { CodeNode, GraphExport, Site } from '@codemap/sdk'
import { checkCall } from '@codemap/sdk/internal'
import type { CallSite } from './call-site.js'

/** How a graph's call edges compare with the truth. */
export interface CallScore {
  /** Right edges among those that can be judged, from 0 to 1. */
  precision: number
  /** Calls with a right edge among those that stay inside the judged files, from 0 to 1. */
  recall: number
  right: number
  wrong: number
  found: number
  wanted: number
  /** Wrong edges and missed calls, as `file:line name`, by cause; the largest cause first. */
  misses: Record<string, string[]>
}

interface Claim {
  site: Site
  target: CodeNode
}

const SCORED = new Set(['resolved', 'guessed', 'scip'])

/** Scores the `invokes` edges of any graph in the export format. Each call site judges one edge. A contradicted site claims nothing. */
export function scoreCalls(
  truth: CallSite[],
  graph: Pick<GraphExport, 'nodes' | 'edges'> & Partial<GraphExport>,
): CallScore {
  checkCall('scoreCalls', { truth, exported: graph })
  const calls = truth.filter(({ form }) => form !== 'jsx')
  const callsAt = new Map<string, CallSite[]>()
  for (const call of calls) {
    for (let line = call.startLine; line <= call.line; line++) {
      const key = placeOf({ ...call, line })
      callsAt.set(key, [...(callsAt.get(key) ?? []), call])
    }
  }
  const callsFor = ({ site, target }: Claim): CallSite[] =>
    callsAt.get(placeOf(site)) ?? callsAt.get(placeOf({ ...site, name: target.name })) ?? []
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]))
  const claims = graph.edges
    .filter(({ kind }) => kind === 'invokes')
    .flatMap(({ to, sites }) =>
      sites
        .filter(({ provenance, contradicted }) => SCORED.has(provenance) && !contradicted)
        .map((site) => ({ site, target: nodes.get(to) as CodeNode })),
    )

  // Right edges take their calls first, so that a wrong one on the same line cannot displace them.
  const [found, taken, mistaken] = [new Set<CallSite>(), new Set<CallSite>(), new Set<CallSite>()]
  const leftOver = claims.filter((claim) => {
    const answered = callsFor(claim).filter((call) => call.reach === 'inside' && answers(claim, call))
    for (const call of answered) found.add(call)
    const free = answered.find((call) => !taken.has(call))
    if (free) taken.add(free)
    return !free
  })
  const misses = new Map<string, string[]>()
  const note = (cause: string, place: string): void => void misses.set(cause, [...(misses.get(cause) ?? []), place])
  let wrong = 0
  for (const claim of leftOver) {
    const options = callsFor(claim)
    const call = options.find((option) => !taken.has(option)) ?? options[0]
    if (!call) continue
    taken.add(call)
    const isShadowed = call.reach === 'local' && call.declarations.length > 0 && claim.target.name === call.name
    if (answers(claim, call) || !(call.reach === 'inside' || call.reach === 'outside' || isShadowed)) continue
    wrong++
    mistaken.add(call)
    note(
      `${claim.site.provenance} to ${call.reach === 'inside' ? 'the wrong target' : `a namesake of something ${call.reach}`}`,
      placeOf(call),
    )
  }

  const wanted = calls.filter(({ reach }) => reach === 'inside')
  const outcomes = new Map(graph.openCalls?.map((call) => [placeOf(call), call.cause ?? call.outcome]))
  for (const call of wanted)
    if (!found.has(call) && !mistaken.has(call))
      note(`missed: ${outcomes.get(placeOf(call)) ?? 'no site'}`, placeOf(call))
  const right = claims.length - leftOver.length
  return {
    precision: right / (right + wrong || 1),
    recall: found.size / (wanted.length || 1),
    right,
    wrong,
    found: found.size,
    wanted: wanted.length,
    misses: Object.fromEntries([...misses].sort(([, a], [, b]) => b.length - a.length)),
  }
}

/** The target must span a declaration. Unless it is a construction or an alias, a class must not pass for its method. */
function answers({ target }: Claim, call: CallSite): boolean {
  const mayDifferInName = call.kind === 'ctor' || call.form === 'bare'
  return call.declarations.some(({ file, line }) => {
    const spans = file === target.file && line >= target.startLine && line <= target.endLine
    return spans && (mayDifferInName || target.name === call.name || target.startLine === line)
  })
}

function placeOf({ file, line, name }: { file: string; line: number; name: string }): string {
  return `${file}:${line} ${name}`
}
