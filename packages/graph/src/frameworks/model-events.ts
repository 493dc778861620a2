/**
 * The dispatches from a call that writes a record to the callbacks that its ORM then runs. Such a call mostly leads into a
 * library, so its model is told by the name of its receiver: `bed`, `Bed.objects`, `garden.beds` or `bedRepository`.
 *
 * @module
 */
import { appendTo, type GraphColumns, hashText, MODEL_EVENTS, remembered } from '@codemap/core/internal'
import { modelKey, Write } from '@codemap/core/lowered'
import { Detail, type Dispatch, placeOf, Says, type Wired, type Wiring } from '../dispatch/wiring.js'
import type { FileRule } from './kept-dispatches.js'
import type { NotedFiles } from './noted-files.js'
import type { Lineage } from './requests/inherited-requests.js'
import { listenerOf } from './workers.js'

interface Callback extends Pick<Dispatch, 'to' | 'via' | 'site'> {
  /** The bits of `Write` that set it off. */
  writes: number
}

export function modelRule(all: NotedFiles, wiring: Wiring, lineage: Lineage, columns: GraphColumns): FileRule {
  const { byModel, ofAny } = findCallbacks(all)
  if (byModel.size + ofAny.length === 0) return () => []
  const models = new Map<number, number[]>()
  for (const model of new Set([...byModel.keys()].flatMap((base) => [base, ...lineage.subclassesOf(base)])))
    appendTo(models, modelKey(all.symbolAt(model)?.name ?? ''), model)
  const classesNamed = remembered((name: string): number[] => {
    all.reads.names.add(hashText(name))
    return columns.positionsNamed(name).filter((node) => all.symbolAt(node)?.kind === 'class')
  })

  const modelOf = ({ file, owner, fromSlot: key }: Wired): number | undefined => {
    if (key === 0) return lineage.classAround(owner)
    const nearness = (node: number): number => all.files.paths.nearness(file, columns.nodes.file[node])
    const model = models.get(key)?.toSorted((a, b) => nearness(b) - nearness(a))[0]
    if (model === undefined || dialectOf(all, columns.nodes.file[model]) !== dialectOf(all, file)) return undefined
    // A client often has a class of the same name as the server's model.
    const namesakes = classesNamed(all.symbolAt(model)?.name ?? '')
    return namesakes.some((each) => nearness(each) > nearness(model)) ? undefined : model
  }

  return ({ rank }) =>
    wiring.sayingIn(rank, Says.writes).flatMap((row) => {
      const { owner, site, value: callee, toSlot: write, detail } = row
      const model = modelOf(row)
      const line = model === undefined ? [] : all.lineOf(model)
      // The application's own method writes by itself. That of a base cannot tell which subclass's callbacks run.
      const declarer = callee < 0 ? line.length : line.indexOf(columns.nodes.parent[callee])
      const own = line.slice(0, Math.max(0, declarer)).flatMap((type) => byModel.get(type) ?? [])
      const { role, facts } = all.files.sources[rank]
      const isAny = callee < 0 && detail === Detail.isSure && role === 'source' && facts.header.language === 'python'
      const call = placeOf(rank, site, owner)
      return [...own, ...(isAny ? ofAny : [])].flatMap(({ writes, to, via, site }) =>
        writes & write ? { from: owner, to, via, site, call } : [],
      )
    })
}

function findCallbacks(all: NotedFiles): { byModel: Map<number, Callback[]>; ofAny: Callback[] } {
  const found = { byModel: new Map<number, Callback[]>(), ofAny: [] as Callback[] }
  for (const file of all.having('listeners')) {
    for (const note of file.notes.listeners ?? []) {
      const { channel, topic, sentBy, site } = note
      const to = sentBy && listenerOf(note, file, all)
      if (!sentBy || to === undefined) continue
      const callback: Callback = {
        to,
        via: channel === MODEL_EVENTS ? 'hook' : 'signal',
        site: placeOf(file.rank, site, to),
        writes: Write[sentBy],
      }
      const model = topic === undefined ? undefined : file.nodeOf(topic)
      if (topic === undefined) found.ofAny.push(callback)
      else if (model !== undefined) appendTo(found.byModel, model, callback)
    }
  }
  return found
}

function dialectOf(all: NotedFiles, rank: number): string {
  return all.files.sources[rank].facts.header.language
    .replace(/^(tsx|typescript)$/, 'javascript')
    .replace('kotlin', 'java')
}
