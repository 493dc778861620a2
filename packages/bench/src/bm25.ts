/** Plain BM25, as a baseline. */

export interface Words {
  counts: Map<string, number>
  length: number
}

export function countWords(text: string): Words {
  const words = (text.match(/[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+/g) ?? []).map((word) => word.toLowerCase())
  const counts = new Map<string, number>()
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return { counts, length: words.length }
}

/** The positions of the documents that have any word of the query, best first. */
export function bm25Of(documents: Words[], query: Words): number[] {
  const average = documents.reduce((sum, { length }) => sum + length, 0) / documents.length
  const scores = new Map<number, number>()
  for (const word of query.counts.keys()) {
    const hits = documents.flatMap(({ counts }, index) => (counts.has(word) ? index : []))
    const rarity = Math.log(1 + (documents.length - hits.length + 0.5) / (hits.length + 0.5))
    for (const index of hits) {
      const { counts, length } = documents[index]
      const count = counts.get(word) ?? 0
      scores.set(
        index,
        (scores.get(index) ?? 0) + (rarity * count) / (count + 1.2 * (0.25 + (0.75 * length) / average)),
      )
    }
  }
  return [...scores].sort(([a, x], [b, y]) => y - x || a - b).map(([index]) => index)
}
