import type { CodeEdgeKind, EntryKind } from '@codemap/core'
import { EDGE_KINDS, hashText } from '@codemap/core/internal'
import { WHOLE_FILE } from '@codemap/core/lowered'
import type { LinkRows } from '../records/pack-links.js'
import { Code, MARKS, NO_FILE, OPEN_CALLS, WEAK_MARK } from '../records/rows.js'
import type { Entity, Unit } from '../resolve/unit.js'
import type { Verdict } from './call-targets.js'

/** A file's id, and a place in that file: 0 for the file itself, and from 1 its symbols. */
export interface NodeRef {
  file: number
  node: number
}

/** The node of a file, or of one of its symbols. */
export function nodeIn(unit: Unit, symbol = -1): NodeRef {
  return { file: unit.id, node: symbol + 1 }
}

/** The node of a declaration, if it is a symbol of the repository or stands for a file. */
export function nodeOf({ unit, declaration }: Entity): NodeRef | undefined {
  if (declaration.name === WHOLE_FILE) return nodeIn(unit)
  return unit.isPrelude || declaration.symbol === undefined ? undefined : nodeIn(unit, declaration.symbol)
}

export function isSameNode(a: NodeRef, b: NodeRef): boolean {
  return a.file === b.file && a.node === b.node
}

/** The bits of a row's code that name the reference or import at `index`. */
export function atSite(index: number): number {
  return index << Code.siteShift
}

/** The rows that one task finds. */
export class Links implements LinkRows {
  readonly edges: number[] = []
  readonly calls: number[] = []
  readonly marks: number[] = []
  readonly foreign: number[] = []

  /** `own` is the id of the task's file. */
  constructor(private readonly own: number) {}

  add(from: NodeRef, to: NodeRef, kind: CodeEdgeKind, bits: number): void {
    const rows = from.file === this.own ? this.edges : this.foreign
    rows.push(from.file, from.node, to.file, to.node, EDGE_KINDS.indexOf(kind) | bits)
  }

  /** A `weak` mark says that the language or a library may call the node, and gives way to any other. */
  mark({ file, node }: NodeRef, entry: EntryKind | 'weak'): void {
    const rows = file === this.own ? this.marks : this.foreign
    rows.push(file, node, NO_FILE, 0, Code.mark | (entry === 'weak' ? WEAK_MARK : MARKS.indexOf(entry)))
  }

  addOpenCall({ file, node }: NodeRef, name: string, verdict: Verdict, site: number): void {
    const cause = verdict.outcome === 'unresolved' ? verdict.cause : undefined
    const code = OPEN_CALLS.findIndex((call) => call.outcome === verdict.outcome && call.cause === cause) | atSite(site)
    this.calls.push(file, node, NO_FILE, hashText(name), code)
    for (const target of 'targets' in verdict ? verdict.targets : []) {
      const to = nodeOf(target)
      if (to) this.calls.push(file, node, to.file, to.node, code)
    }
  }
}
