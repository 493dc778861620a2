import { Worker } from 'node:worker_threads'
import type { Progress } from '@codemap/sdk'
import { warn } from '../../output.js'
import { tuneEngine } from '../../tune-engine.js'
import type { Outcome, Reply, Request, ThreadOptions } from './messages.js'

interface Pending {
  finish(outcome?: Outcome): void
  onProgress(progress: Progress): void
}

/**
 * The thread that indexes and answers, since both can compute for seconds with no pause. If it dies, as when memory
 * runs out, the calls in it fail and the next one starts another.
 */
export class ToolThread {
  private worker?: Promise<Worker>
  private readonly pending = new Map<number, Pending>()
  private lastId = 0

  constructor(private readonly options: ThreadOptions) {}

  /** Begins to index the roots. */
  start(): Promise<Worker> {
    this.worker ??= import('./worker.js').then(({ url }) => this.spawn(url))
    return this.worker
  }

  /** Gives nothing if `signal` stops it. */
  call(
    tool: string,
    input: unknown,
    signal: AbortSignal,
    onProgress: Pending['onProgress'],
  ): Promise<Outcome | undefined> {
    const id = ++this.lastId
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(undefined)
      const finish: Pending['finish'] = (outcome) => {
        this.pending.delete(id)
        resolve(outcome)
      }
      const send = (request: Request): Promise<void> =>
        this.start().then(
          (worker) => worker.postMessage(request),
          (error: Error) => finish(stopped(error.message)),
        )
      this.pending.set(id, { finish, onProgress })
      send({ id, tool, input })
      signal.addEventListener('abort', () => {
        if (this.pending.has(id)) send({ id, cancel: true })
        finish()
      })
    })
  }

  private spawn(url: string): Worker {
    tuneEngine(Infinity)
    // Whatever the thread prints must stay off stdout, which is the protocol's.
    const worker = new Worker(new URL(url), { workerData: this.options, stdout: true })
    worker.stdout.pipe(process.stderr, { end: false })
    let cause = 'it exited'
    return worker
      .on('message', (reply: Reply) => {
        if ('warning' in reply) warn(reply.warning)
        else if ('progress' in reply) this.pending.get(reply.id)?.onProgress(reply.progress)
        else this.pending.get(reply.id)?.finish(reply.outcome)
      })
      .on('error', ({ message }: Error) => {
        cause = message
      })
      .on('exit', () => {
        this.worker = undefined
        warn(stopped(cause).text)
        for (const { finish } of this.pending.values()) finish(stopped(cause))
      })
  }
}

function stopped(cause: string): Outcome {
  const remedy =
    'If memory ran out, exclude files in codemap.config.json, or raise --max-old-space-size in NODE_OPTIONS'
  return { text: `indexing stopped (${cause}), and the next call starts it again. ${remedy}.`, isError: true }
}
