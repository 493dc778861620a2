/**
 * Pairs each node of the edited files with what became of it. Names decide first. What is left over is paired by how
 * alike its code is: under one parent that is a rename, and under one name a move.
 *
 * @module
 */
import { type CodeNode, parseId } from '@codemap/core'
import { appendTo } from '@codemap/core/internal'
import { baseNameOf } from '../folders.js'
import { likeness, pairsIn } from './code-tokens.js'
import type { Side } from './side.js'

const LEAST_LIKENESS = 0.55
/** A symbol with fewer tokens, such as a field, is like many others, so it must also keep its place. */
const FEW_TOKENS = 12
/** Past this many pairs to compare, nothing is taken for a rename. */
const MOST_PAIRS = 40_000

export class Matching {
  /** By a node of the earlier graph, and by one of the later. */
  readonly later = new Map<CodeNode, CodeNode>()
  readonly earlier = new Map<CodeNode, CodeNode>()

  constructor(
    private readonly before: Side,
    private readonly after: Side,
    paths: readonly string[],
  ) {
    const [old, now] = [before, after].map((side) => paths.flatMap((path) => side.fileAt(path) ?? []))
    this.pairBy(old, now, ({ file }) => file)
    this.pairAlike(old, now, ({ file }) => baseNameOf(file))
    this.pairAlike(old, now, () => '')
    const inside = (side: Side, nodes: CodeNode[]): CodeNode[] => nodes.flatMap((node) => side.childrenOf(node))
    // Outer symbols come first, so that the members of a type that moved go with it.
    const [left, arrived] = [inside(before, old), inside(after, now)]
    const nameAndKind = ({ name, kind }: CodeNode): string => `${kind} ${name}`
    this.pairAlike(left, arrived, nameAndKind)
    this.pairAlike([...left, ...inside(before, left)], [...arrived, ...inside(after, arrived)], nameAndKind)
  }

  private pair(old: CodeNode, now: CodeNode): void {
    this.later.set(old, now)
    this.earlier.set(now, old)
    const [had, has] = [this.before.childrenOf(old), this.after.childrenOf(now)]
    this.pairBy(had, has, ownPartOfId)
    // Where methods overload, an id holds the types of the parameters.
    this.pairAlike(
      had,
      has,
      ({ name }) => name,
      () => 0,
    )
    const predecessor = (node: CodeNode, siblings: CodeNode[]): string => siblings[siblings.indexOf(node) - 1]?.name
    const keepsPlace = (a: CodeNode, b: CodeNode): boolean => predecessor(a, had) === predecessor(b, has)
    this.pairAlike(
      had,
      has,
      ({ kind }) => kind,
      (a, b, size) => (size >= FEW_TOKENS ? LEAST_LIKENESS : keepsPlace(a, b) ? 0.75 : Infinity),
    )
  }

  private pairBy(old: CodeNode[], now: CodeNode[], key: (node: CodeNode) => string): void {
    const byKey = new Map(now.map((node) => [key(node), node]))
    for (const node of old) {
      const match = byKey.get(key(node))
      if (match && !this.later.has(node) && !this.earlier.has(match)) this.pair(node, match)
    }
  }

  /** Among unpaired nodes with one key, pairs the most alike first. */
  private pairAlike(
    old: CodeNode[],
    now: CodeNode[],
    key: (node: CodeNode) => string,
    least: (old: CodeNode, now: CodeNode, size: number) => number = () => LEAST_LIKENESS,
  ): void {
    const byKey = new Map<string, CodeNode[]>()
    for (const node of now) if (!this.earlier.has(node)) appendTo(byKey, key(node), node)
    const open = old.filter((node) => !this.later.has(node) && byKey.has(key(node)))
    if (open.reduce((sum, node) => sum + (byKey.get(key(node))?.length ?? 0), 0) > MOST_PAIRS) return
    const shapes = new Map<CodeNode, Set<string>>()
    const scored = open.flatMap((node) => {
      const shape = pairsIn(this.before.tokensIn(node), node.name)
      return (byKey.get(key(node)) ?? []).flatMap((match) => {
        const other = shapes.get(match) ?? pairsIn(this.after.tokensIn(match), match.name)
        shapes.set(match, other)
        const score = likeness(shape, other)
        return score >= least(node, match, shape.size) ? [{ node, match, score }] : []
      })
    })
    for (const { node, match } of scored.sort((a, b) => b.score - a.score))
      if (!this.later.has(node) && !this.earlier.has(match)) this.pair(node, match)
  }
}

function ownPartOfId({ id, parent = '' }: CodeNode): string {
  return id.startsWith(parent) ? id.slice(parent.length + 1) : (parseId(id).qualifiedName ?? id)
}
