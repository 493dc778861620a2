/** The items of node `n` are `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Lists {
  starts: Int32Array
  items: Int32Array
}

/** For each node, the offsets in `nodes` at which it stands. */
export function groupBy(nodes: Int32Array, nodeCount: number): Lists {
  const starts = new Int32Array(nodeCount + 1)
  for (let at = 0; at < nodes.length; at++) starts[nodes[at] + 1]++
  for (let node = 0; node < nodeCount; node++) starts[node + 1] += starts[node]
  const [next, items] = [starts.slice(), new Int32Array(nodes.length)]
  for (let at = 0; at < nodes.length; at++) items[next[nodes[at]]++] = at
  return { starts, items }
}

export function pick(values: Int32Array, offsets: Int32Array): Int32Array {
  const picked = new Int32Array(offsets.length)
  for (let at = 0; at < offsets.length; at++) picked[at] = values[offsets[at]]
  return picked
}

export function itemsOf({ starts, items }: Lists, node: number): Int32Array {
  return items.subarray(starts[node], starts[node + 1])
}

export function countAt({ starts }: Lists, node: number): number {
  return starts[node + 1] - starts[node]
}
