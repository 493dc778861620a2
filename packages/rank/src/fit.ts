/**
 * Fits the weights that `blendCascade`, `locate` and `planExploration` ship with. It is private to codemap's packages, and may change in
 * any release.
 *
 * @module
 */
import { type Channels, type CodeGraph, CodemapError, type HistoryIndex } from '@codemap/core'
import { appendTo, columnsOf } from '@codemap/core/internal'
import type { Task } from './blend/blend.js'
import { EvidenceTable, isRead, type Side } from './blend/evidence-table.js'
import { type Inputs, type Model, widthOf } from './blend/network.js'
import { type Example, randomFrom, train } from './blend/train.js'
import { graphChannels } from './cascade/graph-channels.js'
import { fileIdOf } from './cascade/seeds.js'
import { queryEvidence } from './locate/query-channels.js'

export { probabilitiesBy } from './blend/forest.js'
export { growForest } from './blend/grow-forest.js'
export { changedFilesOf } from './change/changed-file.js'
export { cascadeLesson, type Lesson, locateLesson } from './change/lessons.js'
export { isKeptElsewhere } from './conventions/kept-files.js'
export { type FlowExample, fitFlowWeights, flowExample, rewardOfBest } from './explore/fit-flow-weights.js'

/** A repository before a commit, and the ids of the files that the commit changed. */
export interface Outcome {
  graph: CodeGraph
  history: HistoryIndex
  changed: string[]
  /** The commit was not picked for changing several files. */
  typical: boolean
}

const named = (side: string, names: string): string[] => names.split(' ').map((name) => `${side}.${name}`)

const TRAITS = [
  ...named('graph', 'size test aside fanOut fanIn'),
  ...named('history', 'activity recentActivity freshActivity commits lastChange youth'),
]

const INPUTS: Record<Task, Inputs> = {
  cascade: {
    evidence: [
      ...named(
        'graph',
        'uses usedBy inheritance siblings twin path nearness names words keyWords namesSeed namedBySeed',
      ),
      ...named('graph', 'editUses editUsedBy editNames editWords'),
      ...named('history', 'cochange confidence reverse fresh broad smoothed folder series'),
    ],
    traits: TRAITS,
    context: ['graph.size', 'graph.test', 'graph.edited', 'history.commits', 'history.company'],
  },
  locate: {
    evidence: [
      ...named(
        'graph',
        'text title cover density wholeNames path stem bestSymbol nextSymbols defines mention nearUses nearUsedBy nearTwin',
      ),
      ...named('history', 'subjects wordLift wordCover folderLift kindLift nearCochange'),
    ],
    traits: TRAITS,
    context: ['graph.length'],
  },
}

const SIDES: Side[] = ['graph', 'history', 'both']
/** Of the files that did not change, the likeliest are all kept, and a sample stands for the rest. */
const KEPT = { likeliest: 40, sampled: 20 }

/** Gathers questions with their answers, and fits a model for each task and side. */
export class Fitter {
  private readonly examples = new Map<string, Example[]>()
  private readonly random = randomFrom(7)

  /** `seeds` are a file's id, or ids of its symbols. */
  addCascade(seeds: string[], outcome: Outcome): void {
    const channels = { ...graphChannels(outcome.graph, seeds), ...outcome.history.channelsFrom(seeds) }
    for (const side of SIDES) this.add('cascade', side, channels, fileIdOf(seeds[0]), outcome)
  }

  addLocate(text: string, outcome: Outcome): void {
    const columns = columnsOf(outcome.graph)
    const { channels } = queryEvidence(columns, text, outcome.history)
    this.add('locate', 'graph', queryEvidence(columns, text).channels, '', outcome)
    for (const side of ['history', 'both'] as const) this.add('locate', side, channels, '', outcome)
  }

  fit(): Record<Task, Record<Side, Model>> {
    const modelsOf = (task: Task): Record<Side, Model> => {
      const [graph, history, both] = SIDES.map((side) => {
        const examples = this.examples.get(`${task} ${side}`) ?? []
        if (examples.some(({ changed }) => changed > 0)) return train(inputsOf(task, side), examples)
        throw new CodemapError(
          'invalid-argument',
          `too few commits to fit ${task}; pass repositories with more history`,
        )
      })
      return { graph, history, both }
    }
    return { cascade: modelsOf('cascade'), locate: modelsOf('locate') }
  }

  private add(task: Task, side: Side, channels: Channels, from: string, { changed, typical }: Outcome): void {
    const table = new EvidenceTable(channels)
    const inputs = inputsOf(task, side)
    const width = widthOf(inputs)
    const candidates = table.candidates(from, side)
    if (candidates.length === 0) return
    const all = table.rows(from, candidates, inputs)
    const rowOf = (row: number): Float32Array => all.subarray(row * width, (row + 1) * width)
    const promise = candidates.map((_, row) =>
      rowOf(row)
        .subarray(0, width - 2 * inputs.context.length)
        .reduce((sum, value) => sum + value, 0),
    )
    const right = [...candidates.keys()].filter((row) => changed.includes(candidates[row]))
    const wrong = [...candidates.keys()].filter((row) => !right.includes(row)).sort((a, b) => promise[b] - promise[a])
    const rest = wrong.splice(KEPT.likeliest)
    const stride = Math.max(1, rest.length / KEPT.sampled)
    const sample = Array.from(
      { length: Math.min(rest.length, KEPT.sampled) },
      (_, index) => rest[Math.floor((index + this.random()) * stride)],
    )
    const kept = [...right, ...wrong, ...sample]
    const rows = new Float32Array(kept.length * width)
    for (const [index, row] of kept.entries()) rows.set(rowOf(row), index * width)
    const counts = Float32Array.from(kept, (_, index) => (index < right.length + wrong.length ? 1 : stride))
    appendTo(this.examples, `${task} ${side}`, { rows, changed: right.length, counts, typical })
  }
}

function inputsOf(task: Task, side: Side): Inputs {
  // The spread starts from matches in the code, so it is no part of history alone.
  const own = (names: string[]): string[] =>
    names.filter((name) => isRead(name, side) && (side === 'both' || name !== 'history.nearCochange'))
  const { evidence, traits, context } = INPUTS[task]
  return { evidence: own(evidence), traits: own(traits), context: own(context) }
}
