import { availableParallelism } from 'node:os'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { LanguageDefinition } from '@codemap/extract'
import type { SharedProgram } from '@codemap/graph/internal-link'
import type { RawFile } from './extract-batch.js'
import type { RawText } from './text-reader.js'

/** What a worker can be sent: the user's languages, files to extract or to read as text, a program to resolve against, or positions in it to resolve. */
export type Job =
  | { languages?: readonly LanguageDefinition[] }
  | { files: RawFile[] }
  | { texts: RawText[] }
  | { program: SharedProgram }
  | { positions: number[] }

export interface Work<Task extends Job, Result> {
  /** It is emptied. Workers take from its start and the main thread from its end, so each keeps to related files. */
  jobs: Task[]
  /** How many workers it pays for. */
  helpers: number
  /** Gives a job that each worker needs first. It is not called if there is no worker. */
  prepare?(): Job
  /** Does a job in the main thread. */
  run(job: Task): Result | Promise<Result>
  /** Called as each job is finished, in no fixed order. */
  onDone(job: Task, result: Result): void
}

/** A worker has this many jobs waiting, so that it is not idle while the main thread is busy with its own. */
const IN_FLIGHT = 4
/**
 * The first is far more than a worker needs: under a limit of 2 GB or more, V8 waits longer to collect garbage. The second
 * lets most syntax trees die before they are copied.
 */
const WORKER_LIMITS = { maxOldGenerationSizeMb: 1536, maxYoungGenerationSizeMb: 96 }

/**
 * The worker threads of one update. The main thread works too, and takes over from any worker that fails, as they all
 * do in a bundle that lacks the worker's file.
 */
export class Threads {
  private workers: Worker[] = []
  private readonly stopping: Promise<unknown>[] = []

  constructor(private readonly signal: AbortSignal | undefined) {}

  async complete<Task extends Job, Result>({ jobs, helpers, prepare, run, onDone }: Work<Task, Result>): Promise<void> {
    this.signal?.throwIfAborted()
    this.keep(Math.min(helpers, availableParallelism() - 1))
    const first = this.workers.length > 0 ? prepare?.() : undefined
    const finished: [Task, Result][] = []
    const queues = this.workers.map((worker) => {
      const sent: Task[] = []
      const feed = (): void => {
        // Toward the end a long queue would leave the main thread waiting.
        while (jobs.length > 0 && sent.length < Math.min(IN_FLIGHT, 1 + jobs.length / 2)) {
          sent.push(jobs.shift() as Task)
          worker.postMessage(sent[sent.length - 1])
        }
      }
      worker.removeAllListeners('message').on('message', (result: Result) => {
        const job = sent.shift()
        if (job) finished.push([job, result])
        if (job) feed()
      })
      worker.once('exit', () => jobs.push(...sent.splice(0)))
      if (first) worker.postMessage(first)
      feed()
      return sent
    })
    while (jobs.length > 0 || finished.length > 0 || queues.some((sent) => sent.length > 0)) {
      const job = jobs.pop()
      if (job) finished.push([job, await run(job)])
      for (const [done, result] of finished.splice(0)) onDone(done, result)
      if (jobs.length > 0 || queues.some((sent) => sent.length > 0)) await (job ? setImmediate() : setTimeout(1))
      this.signal?.throwIfAborted()
    }
  }

  /** How many workers are running. */
  get count(): number {
    return this.workers.length
  }

  async stop(): Promise<void> {
    this.keep(0)
    await Promise.all(this.stopping)
  }

  /** Starts or stops workers until there are `count`. */
  private keep(count: number): void {
    for (const worker of this.workers.splice(count))
      this.stopping.push(worker.removeAllListeners('message').terminate())
    try {
      while (this.workers.length < count) {
        // The host's own flags, such as --input-type, may be wrong for a worker.
        const worker = new Worker(new URL('./index-worker.js', import.meta.url), {
          execArgv: [],
          resourceLimits: WORKER_LIMITS,
        })
        // An error is followed by an exit, and then its jobs are done here, where a real fault can be thrown.
        worker
          .on('error', () => {})
          .once('exit', () => {
            this.workers = this.workers.filter((other) => other !== worker)
          })
        this.workers.push(worker)
      }
    } catch {
      // The main thread works alone.
    }
  }
}

/** Splits items into runs of about `size` each. */
export function batchesOf<Item>(items: Item[], sizeOf: (item: Item) => number, size: number): Item[][] {
  const batches: Item[][] = []
  let room = 0
  for (const item of items) {
    if (room <= 0) {
      batches.push([])
      room = size
    }
    batches[batches.length - 1].push(item)
    room -= sizeOf(item) + size / 100
  }
  return batches
}
