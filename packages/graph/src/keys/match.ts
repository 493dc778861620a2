import type { CodeNode } from '@codemap/core'

/** What a use of a key leads to. With no `nodes`, it is a call that may reach one of its `candidates`. */
export interface Match {
  space: string
  /** As its definition spells it. */
  key: string
  nodes: CodeNode[]
  /** A rule says so, and not the value alone. */
  isCertain: boolean
  candidates?: CodeNode[]
}

/** Those of some items whose paths share the most folders with `from`. */
export function nearest<Item>(items: Item[], pathOf: (item: Item) => string, from: string): Item[] {
  if (items.length < 2) return items
  const folders = from.split('/').slice(0, -1)
  return best(items, (item) => {
    const own = pathOf(item).split('/').slice(0, -1)
    const differing = own.findIndex((folder, depth) => folder !== folders[depth])
    return differing < 0 ? own.length + Number(own.length === folders.length) : differing
  })
}

/** Those with the highest score. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf)
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity)
  return items.filter((_, index) => scores[index] === highest)
}
