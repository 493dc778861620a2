// Adds a channel of evidence to the cascade, and scores it against codemap's own arms on a repository's past commits.
// The channel: files that share a rare string literal, such as a route or the name of an event.
// Usage: node examples/custom-ranker.mjs ROOT [CASES]
import { measureHistory, mineCases } from '@codemap/bench'
import { formatId } from '@codemap/sdk'

const [root = '.', count = '50'] = process.argv.slice(2)

// `repo` is the repository as it was before the commit, and `seed` one of the files that the commit changed.
/** @param {import('@codemap/bench').Question} question */
async function literals({ repo, seed, candidates, perFile }) {
  const [own, ...others] = await perFile([seed, ...candidates], literalsIn)
  const edges = [...own].flatMap((literal) => {
    const sharers = candidates.filter((_, index) => others[index].has(literal))
    if (sharers.length > 3) return []
    const [from, weight, reason] = [formatId(seed), 1 / sharers.length, `also has "${literal}"`]
    return sharers.map((file) => ({ from, to: formatId(file), kind: 'literals', weight, reason }))
  })
  // An edge of weight 1 stands for a probability of 0.05.
  const { files } = await repo.cascade([seed], {
    channels: { literals: edges },
    weights: { literals: 0.05 },
    limit: 50,
  })
  return files.map(({ file }) => file)
}

async function literalsIn(repo, files) {
  const texts = new Map((await repo.read(files)).map(({ path, text }) => [path, text]))
  return files.map((file) => new Set(texts.get(file)?.match(/(?<=["'])[\w./:-]{6,}(?=["'])/g)))
}

const cases = (await mineCases(root, Number(count))).filter(({ task }) => task === 'cascade')
const results = await measureHistory(root, { cases, rankers: { literals } })

console.log(`${cases.length} commits`)
for (const arm of ['literals', 'codemap', 'bm25', 'alphabetical']) {
  const mean = (figure) => results[`cascade/${arm}`].reduce((sum, scores) => sum + scores[figure], 0) / cases.length
  console.log(`${arm.padEnd(12)} recall@10 ${mean('recall10').toFixed(2)}  MRR ${mean('mrr').toFixed(2)}`)
}
