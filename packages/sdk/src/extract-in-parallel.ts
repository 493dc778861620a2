import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { compareText, type Facts, mergeFacts } from '@codemap/core'
import { extractFiles, type SourceFile } from '@codemap/extract'

/** A thread must compile the grammar and warm up for itself, which pays only with this many characters to parse. */
const WORTH_A_THREAD = 1_500_000
/** Small enough that the main thread soon comes back to timers, signals and its workers. */
const BATCH = 60_000
/** A worker has this many batches waiting, so that it is not idle while the main thread is busy with its own. */
const IN_FLIGHT = 4
/** Past this, the main thread cannot take in results as fast as they come. */
const MOST_WORKERS = 7

export interface ParallelSettings {
  signal?: AbortSignal
  /** Called with the number of files that have just been finished. */
  onDone(files: number): void
}

/**
 * Gives what `extractFiles` gives, using every core when there is enough work. The main thread works too, and takes
 * over from any worker that fails, as they all do in a bundle that lacks the worker's file.
 */
export async function extractInParallel(files: SourceFile[], { signal, onDone }: ParallelSettings): Promise<Facts> {
  const waiting = batchesOf(files)
  const results: Facts[] = []
  const finish = (batch: SourceFile[], facts: Facts): void => {
    results.push(facts)
    onDone(batch.length)
  }
  const size = files.reduce((sum, { text }) => sum + text.length, 0)
  const count = Math.min(availableParallelism() - 1, MOST_WORKERS, Math.floor(size / WORTH_A_THREAD))
  const helpers = Array.from({ length: count }, () => startHelper(waiting, finish))
  try {
    const workAlone = async (): Promise<void> => {
      for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
        finish(batch, await extractFiles(batch))
        await setImmediate()
        signal?.throwIfAborted()
      }
    }
    await workAlone()
    await Promise.all(helpers.map(({ idle }) => idle))
    await workAlone()
  } finally {
    await Promise.all(helpers.map(({ stop }) => stop()))
  }
  return mergeFacts(await extractFiles([]), ...results)
}

/** A worker that takes batches from `waiting` until there are none. If it fails, it puts back those that it had. */
function startHelper(
  waiting: SourceFile[][],
  finish: (batch: SourceFile[], facts: Facts) => void,
): { idle: Promise<void>; stop(): Promise<unknown> } {
  let worker: Worker | undefined
  const sent: SourceFile[][] = []
  const idle = new Promise<void>((resolve) => {
    const feed = (): void => {
      for (const batch of waiting.splice(0, IN_FLIGHT - sent.length)) {
        sent.push(batch)
        worker?.postMessage(batch)
      }
      if (sent.length === 0) resolve()
    }
    const giveUp = (): void => {
      waiting.push(...sent.splice(0))
      resolve()
    }
    try {
      // The host's own flags, such as --input-type, may be wrong for a worker.
      worker = new Worker(new URL('./extract-worker.js', import.meta.url), { execArgv: [] })
    } catch {
      return resolve()
    }
    worker.on('error', giveUp).on('exit', giveUp)
    worker.on('message', (json: string) => {
      const batch = sent.shift()
      if (batch) finish(batch, JSON.parse(json))
      if (batch) feed()
    })
    feed()
  })
  return { idle, stop: async () => worker?.terminate() }
}

/** Sorted by extension, so that with threads working from both ends, each needs fewer grammars. */
function batchesOf(files: SourceFile[]): SourceFile[][] {
  const extensionOf = ({ path }: SourceFile): string => path.slice(path.lastIndexOf('.'))
  const batches: SourceFile[][] = []
  let room = 0
  for (const file of files.toSorted((a, b) => compareText(extensionOf(a), extensionOf(b)))) {
    if (room <= 0) {
      batches.push([])
      room = BATCH
    }
    batches[batches.length - 1].push(file)
    room -= file.text.length + 1
  }
  return batches
}
