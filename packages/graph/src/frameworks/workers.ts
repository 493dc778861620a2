/** The dispatches from the code that starts a job, fills a queue, sends a signal or fires a hook, to the code that then runs. */
import { appendTo, type Cell, type ListenerNote, MODEL_EVENTS, type PostNote } from '@codemap/core/internal'
import { type Dispatch, placeOf } from '../dispatch/wiring.js'
import type { FileRule } from './kept-dispatches.js'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'

interface Listener {
  node: number
  topic?: string
}

/** The methods by which a job's class is run. */
const RUNS = ['perform', 'run', 'handle', 'execute', 'process', 'call', '__invoke']

/** A library sends a model's signals from the model's method, which the model may not override. */
export function modelSignalDispatches(all: NotedFiles): Dispatch[] {
  return all.having('listeners').flatMap((file) =>
    (file.notes.listeners ?? []).flatMap((note): Dispatch[] => {
      const { channel, topic, sentBy, site } = note
      const [to, model] = [listenerOf(note, file, all), sentBy && topic ? file.nodeOf(topic) : undefined]
      if (to === undefined || model === undefined) return []
      const from = all.childOf(model, sentBy as string) ?? model
      return [{ from, to, via: channel === MODEL_EVENTS ? 'hook' : 'signal', site: placeOf(file.rank, site, to) }]
    }),
  )
}

export function workerRule(all: NotedFiles): FileRule {
  const queues = new Map(
    all
      .having('queues')
      .flatMap((file) => (file.notes.queues ?? []).map(([holder, name]) => [file.keyOf(holder), file.keyOf(name)])),
  )
  const channelOf = (file: NotedFile, cell: Cell): string => queues.get(file.keyOf(cell)) ?? file.keyOf(cell)
  const listeners = new Map<string, Listener[]>()
  for (const file of all.having('receives', 'listeners')) {
    for (const [place, type] of file.notes.receives ?? [])
      appendTo(listeners, file.keyOf(type), { node: file.first + place })
    for (const note of file.notes.listeners ?? []) {
      const { channel, topic } = note
      const node = listenerOf(note, file, all)
      if (node !== undefined) appendTo(listeners, channelOf(file, channel), { node, topic: topic && file.keyOf(topic) })
    }
  }
  const dispatchesOf = (post: PostNote, file: NotedFile): Dispatch[] => {
    const from = file.first + post.owner
    const call = placeOf(file.rank, post.site, from)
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
    if (heard.length > 0) return heard.map(({ node }) => ({ from, to: node, via, site: call, call }))
    const job = target === undefined ? undefined : jobOf(post, target, all)
    return job === undefined || job === file.targetOf(post.site)
      ? []
      : [{ from, to: job, via: post.via, site: call, call }]
  }
  return (file, unmatched) => {
    const posts = (file.isAsking && file.role !== 'generated' && file.notes.posts) || []
    const dispatches = posts.flatMap((post) => dispatchesOf(post, file))
    // One call may be noted in several ways, and one that leads to the application's own method goes on there.
    const matched = new Set(dispatches.flatMap(({ call }) => (call && 'file' in call ? call.reference : [])))
    for (const { via, site, owner } of file.role === 'source' ? posts : []) {
      if (via !== 'job' || matched.has(site) || file.targetOf(site) !== undefined) continue
      matched.add(site)
      if (listeners.size > 0 || /async|task|perform|delay/.test(file.references[site]?.name))
        unmatched.push({ from: file.first + owner, via, site: placeOf(file.rank, site, file.first + owner) })
    }
    return dispatches
  }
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
  return all.lineOf(type).flatMap((owner) => RUNS.flatMap((name) => all.childOf(owner, name) ?? []))[0]
}

function isFunction(node: number, all: NotedFiles): boolean {
  return /^(function|method)$/.test(all.symbolAt(node)?.kind ?? '')
}
