/**
 * Uses that resolved before and do not now. Losing an edge is not enough, since the resolver may only have lost sight of
 * a type: the name must be shown to be absent, or be part of something whose absence was shown.
 *
 * @module
 */
import type { CodeNode, Finding } from '@codemap/core'
import type { Comparison, UsePair } from './comparison.js'
import { describeFate, outermostLost, quote } from './fate.js'
import type { Use } from './side.js'
import { hasOutsideBase, isUsedFromOutside, type Standing, standingOf } from './standing.js'

/** `imports` are the findings about imports, which also show that something is gone. */
export function findLostUses(comparison: Comparison, imports: readonly Finding[]): Finding[] {
  const findings: Finding[] = []
  const doubtful: { now: Use; target: CodeNode }[] = []
  const proofs = new Proofs(comparison, imports)
  for (const pair of comparison.uses) {
    const { now } = pair
    if ((now.targets.length > 0 && !now.guessed) || (pair.was && pair.was.targets.length === 0)) continue
    if (!pair.was && !proofs.lostNames.has(now.name)) continue
    const standing = standingOf(comparison.after, now)
    const target = standing.kind === 'bound' ? undefined : earlierTarget(comparison, pair, standing)
    if (!target) continue
    const problem = prove(comparison, pair, standing, target)
    if (problem) {
      findings.push(report(comparison, now, target, problem))
      proofs.add(now.file, target)
    } else if (
      standing.kind === 'unknown' ||
      (standing.kind === 'standard' && outermostLost(comparison, target) !== target)
    )
      doubtful.push({ now, target })
  }
  const wentAlone = (target: CodeNode): boolean =>
    outermostLost(comparison, target) === target && isOnlyBearer(comparison, target)
  for (const { now, target } of doubtful) {
    const fate = describeFate(comparison, target)
    if (fate && isNameGone(comparison, target) && (proofs.has(now.file, target) || wentAlone(target)))
      findings.push(report(comparison, now, target, fate))
  }
  return [...findings, ...findUnresolvedNamesakes(comparison, findings)]
}

/** For new code, it is the symbol of that name which the change took from where the use looks for it. */
function earlierTarget(
  comparison: Comparison,
  { now, was }: UsePair,
  { kind, holders }: Standing,
): CodeNode | undefined {
  if (was) return was.targets[0]
  const places = new Set(
    (kind === 'unbound' ? [comparison.after.view(now.file)?.fileNode] : holders).map((node) => node?.id),
  )
  return comparison.before.graph
    .symbolsNamed(now.name)
    .find((node) => places.has(node.parent) && describeFate(comparison, node) !== undefined)
}

/** What is wrong with a use, if that is certain. */
function prove(
  comparison: Comparison,
  { now, was }: UsePair,
  standing: Standing,
  target: CodeNode,
): string | undefined {
  const fate = describeFate(comparison, target)
  const { kind, holders } = standing
  if (kind === 'unknown' || kind === 'standard' || (was?.guessed && !fate)) return undefined
  if (kind === 'dead') return fate ?? `${quote(target)} is no longer exported from where this file imports it`
  if (kind === 'inherited') return fate && !mayBeInherited(comparison, target) ? fate : undefined
  if (kind === 'absent') {
    const [holder] = holders
    const old = holder && comparison.earlier(holder)
    const isReshaped = old && (holder.kind === 'file' || comparison.hasNewSignature(old, holder))
    return fate ?? (isReshaped ? `${quote(holder)} no longer has \`${now.name}\`` : undefined)
  }
  // What is only declared is there at run time all the same.
  const declaration = comparison.before.linesOf(target.file)[(target.line ?? 1) - 1] ?? ''
  const isAmbient =
    comparison.later(target)?.file.endsWith('.d.ts') || /^\s*declare\s+(let|var|const|function)\b/.test(declaration)
  if (isAmbient || mayBeInherited(comparison, target) || isUsedFromOutside(comparison.before, now.name, 'unbound'))
    return undefined
  return fate ?? `${quote(target)} is no longer in scope here; it is in ${target.file}`
}

/** Whether a member that went may have overridden one of a library, which its callers now reach. */
function mayBeInherited(comparison: Comparison, target: CodeNode): boolean {
  const { before, after } = comparison
  const owner = before.graph.node(target.parent ?? '')
  const type = owner && comparison.later(owner)
  const entities = type && type.kind !== 'file' ? after.entitiesFor(type) : []
  const isOpen = entities.some((entity) => after.ask(entity.unit, (program) => hasOutsideBase(program, entity)))
  if (!isOpen && !(owner?.kind === 'file' && target.kind === 'method')) return false
  if (!describeFate(comparison, target) || /\boverride\b/i.test(before.tokensIn(target).slice(0, 12).join(' ')))
    return true
  // What moves up into a new base leaves no trace in the graph.
  if (owner && type && comparison.hasNewSignature(owner, type) && !comparison.later(target)) return true
  // With no receiver, a Rust function that calls its namesake calls another type's, and not one that it overrides.
  if (target.file.endsWith('.rs') && comparison.later(target) && !/\bself\b/.test(target.signature ?? '')) return false
  return comparison.later(target)
    ? [...before.graph.openCalls({ name: target.name, from: target.id })].length > 0
    : isUsedFromOutside(before, target.name)
}

function isNameGone(comparison: Comparison, target: CodeNode): boolean {
  return comparison.later(target)?.name !== target.name
}

/** Nothing else in the repository, or outside it, is known by its name. */
function isOnlyBearer({ before, after }: Comparison, { name, kind }: CodeNode): boolean {
  return (
    kind === 'method' &&
    after.graph.symbolsNamed(name).length === 0 &&
    !isUsedFromOutside(before, name) &&
    [...after.graph.openCalls({ name })].length > 0
  )
}

function report(comparison: Comparison, { file, line }: Use, target: CodeNode, message: string): Finding {
  return { kind: 'broken', file, line, message, cause: comparison.placeOf(target) }
}

/** Calls that never resolved, and that have the old name of a function. They may well be calls of it. */
function findUnresolvedNamesakes(comparison: Comparison, known: readonly Finding[]): Finding[] {
  const { before, after, matching } = comparison
  const reported = new Set(known.map(({ file, line }) => `${file}:${line}`))
  return [...matching.later].flatMap(([old, now]) => {
    if (old.name === now.name || old.kind === 'file' || !isOnlyBearer(comparison, old)) return []
    const files = new Set([...before.graph.openCalls({ name: old.name })].map(({ file }) => file))
    return [...after.graph.openCalls({ name: old.name })]
      .filter(({ file, line }) => files.has(file) && !reported.has(`${file}:${line}`))
      .map(({ file, line }): Finding => {
        const message = `calls \`${old.name}\` on something of unknown type, and ${describeFate(comparison, old)}`
        return { kind: 'missing', file, line, message, cause: comparison.placeOf(old) }
      })
  })
}

/** The things that are shown to be gone, and the files in which that was shown. */
class Proofs {
  readonly lostNames = new Set<string>()
  private readonly shown = new Set<string>()

  constructor(
    private readonly comparison: Comparison,
    imports: readonly Finding[],
  ) {
    const { before, edited } = comparison
    for (const path of edited)
      for (const node of before.graph.symbolsIn(path))
        if (comparison.later(node)?.id !== node.id) this.lostNames.add(node.name)
    for (const { kind, file, cause } of imports) if (kind === 'broken' && cause) this.note(file, cause.file)
  }

  add(file: string, target: CodeNode): void {
    this.note(file, outermostLost(this.comparison, target).id)
  }

  /** An edited file may have turned to a replacement from outside, so it needs a proof of its own. */
  has(file: string, target: CodeNode): boolean {
    const { id } = outermostLost(this.comparison, target)
    const where = this.comparison.edited.has(file) ? file : ''
    return this.shown.has(`${where}\n${id}`) || this.shown.has(`${file}\n${target.file}`)
  }

  private note(file: string, id: string): void {
    this.shown.add(`${file}\n${id}`).add(`\n${id}`)
  }
}
