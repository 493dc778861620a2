/** The figures of one case, by name. */
export type Scores = Record<string, number>

/**
 * Scores a ranking against the files that changed. `costs` has the tokens of every candidate's skeleton. A budget holds
 * the longest prefix that fits. Covering goes on through the unranked candidates, in the order of `costs`.
 */
export function scoreRanking(ranking: string[], truth: string[], costs: Map<string, number>): Scores {
  const wanted = new Set(truth)
  const recall = (files: string[]): number => files.filter((file) => wanted.has(file)).length / wanted.size
  const within = (budget: number): string[] => {
    let spent = 0
    const end = ranking.findIndex((file) => {
      spent += costs.get(file) ?? 0
      return spent > budget
    })
    return end < 0 ? ranking : ranking.slice(0, end)
  }
  const first = ranking.findIndex((file) => wanted.has(file))
  const all = [...new Set([...ranking, ...costs.keys()])]
  return {
    recall10: recall(ranking.slice(0, 10)),
    mrr: first < 0 ? 0 : 1 / (first + 1),
    recall4k: recall(within(4000)),
    recall8k: recall(within(8000)),
    tokensToCover: costOf(all.slice(0, all.findLastIndex((file) => wanted.has(file)) + 1), costs),
  }
}

/** The share of the truth in an unordered set of files, and what the set costs. */
export function scoreSet(files: string[], truth: string[], costs: Map<string, number>): Scores {
  return { coverage: truth.filter((file) => files.includes(file)).length / truth.length, tokens: costOf(files, costs) }
}

function costOf(files: string[], costs: Map<string, number>): number {
  return files.reduce((sum, file) => sum + (costs.get(file) ?? 0), 0)
}
