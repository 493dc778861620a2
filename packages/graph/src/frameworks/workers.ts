/** The dispatches from the code that starts a job, fills a queue, sends a signal or fires a hook, to the code that then runs. */
import { appendTo, type Cell, type ListenerNote, MODEL_EVENTS, type PostNote } from '@codemap/core/internal'
import type { Dispatch, Place, Unmatched } from '../dispatch/wiring.js'
import type { NotedFile, NotedFiles } from './noted-files.js'

interface Listener {
  node: number
  topic?: string
}

/** The methods by which a job's class is run. */
const RUNS = ['perform', 'run', 'handle', 'execute', 'process', 'call', '__invoke']

export function workerDispatches(all: NotedFiles, unmatched: Unmatched[]): Dispatch[] {
  const queues = new Map(
    all.noted.flatMap((file) =>
      (file.notes.queues ?? []).map(([holder, name]) => [file.keyOf(holder), file.keyOf(name)]),
    ),
  )
  const channelOf = (file: NotedFile, cell: Cell): string => queues.get(file.keyOf(cell)) ?? file.keyOf(cell)
  const listeners = new Map<string, Listener[]>()
  const dispatches: Dispatch[] = []
  for (const file of all.noted) {
    for (const [place, type] of file.notes.receives ?? [])
      appendTo(listeners, file.keyOf(type), { node: file.first + place })
    for (const note of file.notes.listeners ?? []) {
      const { channel, topic, sentBy, site } = note
      const node = listenerOf(note, file, all)
      if (node === undefined) continue
      appendTo(listeners, channelOf(file, channel), { node, topic: topic && file.keyOf(topic) })
      // The library sends it from the model's method, which the model may not override.
      const model = sentBy && topic ? file.nodeOf(topic) : undefined
      const from = model === undefined ? undefined : (all.around(model).childOf(model, sentBy as string) ?? model)
      const via = channel === MODEL_EVENTS ? 'hook' : 'signal'
      if (from !== undefined) dispatches.push({ from, to: node, via, site: placeOf(file, site, node) })
    }
  }
  for (const file of all.asking) {
    for (const post of (file.role !== 'generated' && file.notes.posts) || []) {
      const from = file.first + post.owner
      const call = placeOf(file, post.site, from)
      const sender = post.topic === undefined ? undefined : file.nodeOf(post.topic)
      // A sender that is worked out at run time may be any.
      const isOpen =
        post.topic === undefined || (post.topic[0] === 'r' && all.symbolAt(sender ?? file.first)?.kind !== 'class')
      const target = file.nodeOf(post.target)
      const channel =
        target !== undefined && all.symbolAt(target)?.kind === 'constructor'
          ? `${all.parentOf(target)}`
          : channelOf(file, post.target)
      const heard = (post.member ? [] : (listeners.get(channel) ?? [])).filter(
        ({ topic }) => isOpen || topic === undefined || topic === file.keyOf(post.topic as Cell),
      )
      const via =
        post.via === 'job' && all.symbolAt(Number(channel) || file.first)?.kind === 'class' ? 'signal' : post.via
      for (const { node } of heard) dispatches.push({ from, to: node, via, site: call, call })
      const job = heard.length > 0 || target === undefined ? undefined : jobOf(post, target, all)
      if (job !== undefined && job !== file.nodeOf(`r${post.site}`))
        dispatches.push({ from, to: job, via: post.via, site: call, call })
    }
  }
  // One call may be noted in several ways, and one that leads to the application's own method goes on there.
  const matched = new Set(
    dispatches.flatMap(({ call }) => (call && 'file' in call ? `${call.file} ${call.reference}` : [])),
  )
  for (const file of all.asking) {
    for (const { via, site, owner } of (file.role === 'source' && file.notes.posts) || []) {
      if (via !== 'job' || matched.has(`${file.rank} ${site}`) || file.nodeOf(`r${site}`) !== undefined) continue
      matched.add(`${file.rank} ${site}`)
      if (listeners.size > 0 || /async|task|perform|delay/.test(file.references[site]?.name))
        unmatched.push({ from: file.first + owner, via, site: placeOf(file, site, file.first + owner) })
    }
  }
  return dispatches
}

/** The function that a listener's note names. */
export function listenerOf({ handlers }: ListenerNote, file: NotedFile, all: NotedFiles): number | undefined {
  return handlers
    .map((note) => {
      const node = 'lines' in note ? note.place && file.first + note.place : file.nodeOf(note.cell)
      return node !== undefined && 'member' in note && note.member ? all.memberOf(node, note.member) : node
    })
    .find((node) => node !== undefined && isFunction(node, all))
}

function jobOf({ via, member, target: cell, topic }: PostNote, target: number, all: NotedFiles): number | undefined {
  if (member) return all.memberOf(all.symbolAt(target)?.kind === 'constructor' ? all.parentOf(target) : target, member)
  if (isFunction(target, all)) {
    // Only Dramatiq's actors are started with `send`, and a function that gives a queue is no job.
    const { name = '', annotations = [] } = all.symbolAt(target) ?? {}
    const isTask =
      via === 'job' ? topic === undefined && !/queue$/i.test(name) : annotations.some((each) => each.endsWith('actor'))
    return isTask ? target : undefined
  }
  const type = cell[0] === 'm' || all.symbolAt(target) ? all.typeOf(target) : target
  if (via !== 'job' || all.symbolAt(type)?.kind !== 'class') return undefined
  return all.lineOf(type).flatMap((owner) => RUNS.flatMap((name) => all.around(owner).childOf(owner, name) ?? []))[0]
}

function isFunction(node: number, all: NotedFiles): boolean {
  return /^(function|method)$/.test(all.symbolAt(node)?.kind ?? '')
}

function placeOf({ rank }: NotedFile, site: number, otherwise: number): Place {
  return site < 0 ? { node: otherwise } : { file: rank, reference: site }
}
