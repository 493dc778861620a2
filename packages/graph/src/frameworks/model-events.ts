/**
 * The dispatches from a call that writes a record to the callbacks that its ORM then runs. Such a call mostly leads into a
 * library, so its model is told by the name of its receiver: `bed`, `Bed.objects`, `garden.beds` or `bedRepository`.
 *
 * @module
 */
import { appendTo, type GraphColumns, MODEL_EVENTS } from '@codemap/core/internal'
import { modelKey, Wire, Write } from '@codemap/core/lowered'
import type { Dispatch, Wired } from '../dispatch/wiring.js'
import type { NotedFiles } from './noted-files.js'
import type { Lineage } from './requests/inherited-requests.js'
import { listenerOf } from './workers.js'

interface Callback extends Pick<Dispatch, 'to' | 'via' | 'site'> {
  /** The bits of `Write` that set it off. */
  writes: number
}

export function modelDispatches(all: NotedFiles, wiring: Wired[], lineage: Lineage, columns: GraphColumns): Dispatch[] {
  const { byModel, ofAny } = findCallbacks(all)
  if (byModel.size + ofAny.length === 0) return []
  const models = new Map<number, number[]>()
  for (const model of new Set([...byModel.keys()].flatMap((base) => [base, ...lineage.subclassesOf(base)])))
    appendTo(models, modelKey(all.symbolAt(model)?.name ?? ''), model)

  const modelOf = ({ file, owner, first: [, , key] }: Wired): number | undefined => {
    if (key === 0) return lineage.classAround(owner)
    const [model] = (models.get(key) ?? []).toSorted((a, b) => nearness(b) - nearness(a))
    function nearness(node: number): number {
      return all.nearness(file.rank, columns.nodes.file[node])
    }
    if (model === undefined || dialectOf(all, columns.nodes.file[model]) !== dialectOf(all, file.rank)) return undefined
    // A client often has a class of the same name as the server's model.
    const namesakes = columns.positionsNamed(all.symbolAt(model)?.name ?? '')
    return namesakes.some((each) => nearness(each) > nearness(model) && all.symbolAt(each)?.kind === 'class')
      ? undefined
      : model
  }

  return wiring.flatMap((row) => {
    if (row.wire !== Wire.writes) return []
    const {
      file,
      owner,
      site,
      second: [, write, isSurely],
    } = row
    const [model, callee] = [modelOf(row), file.targetOf(site)]
    const line = model === undefined ? [] : all.lineOf(model)
    // The application's own method writes by itself. That of a base cannot tell which subclass's callbacks run.
    const declarer = callee === undefined ? line.length : line.indexOf(all.parentOf(callee))
    const own = line.slice(0, Math.max(0, declarer)).flatMap((type) => byModel.get(type) ?? [])
    const { role, facts } = all.files.sources[file.rank]
    const isAny = callee === undefined && isSurely === 1 && role === 'source' && facts.header.language === 'python'
    const call = file.placeOf(site, owner)
    return [...own, ...(isAny ? ofAny : [])].flatMap(({ writes, ...callback }) =>
      writes & write ? { from: owner, ...callback, call } : [],
    )
  })
}

function findCallbacks(all: NotedFiles): { byModel: Map<number, Callback[]>; ofAny: Callback[] } {
  const found = { byModel: new Map<number, Callback[]>(), ofAny: [] as Callback[] }
  for (const file of all.noted) {
    for (const note of file.notes.listeners ?? []) {
      const { channel, topic, sentBy, site } = note
      const to = sentBy && listenerOf(note, file, all)
      if (!sentBy || to === undefined) continue
      const callback: Callback = {
        to,
        via: channel === MODEL_EVENTS ? 'hook' : 'signal',
        site: site < 0 ? { node: to } : { file: file.rank, reference: site },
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
