import { type FlowExample, fitFlowWeights, flowExample, rewardOfBest } from '@codemap/rank/fit'
import { openRepo } from '@codemap/sdk'
import type { FlowCase } from './measure-flows.js'

const FOLDS = 3

/** Fits to the questions of each root. It logs how well weights do on repositories that they were not fitted to. */
export async function fitFlows(cases: Map<string, FlowCase[]>, log: (line: string) => void): Promise<object> {
  const byRoot: FlowExample[][] = []
  for (const [root, own] of cases) {
    const repo = await openRepo(root, { cache: false, update: 'once' })
    try {
      byRoot.push(own.map(({ question, key }) => flowExample(repo.graph, question, key)))
    } finally {
      await repo.close()
    }
  }
  const rewards = Array.from({ length: byRoot.length < FOLDS ? 0 : FOLDS }, (_, fold) => {
    const weights = fitFlowWeights(byRoot.filter((_, index) => index % FOLDS !== fold).flat())
    const tested = byRoot.filter((_, index) => index % FOLDS === fold).flat()
    return tested.map((example) => rewardOfBest(example, weights))
  }).flat()
  if (rewards.length > 0)
    log(`mean reward on other repositories: ${(rewards.reduce((a, b) => a + b) / rewards.length).toFixed(3)}`)
  return fitFlowWeights(byRoot.flat())
}
