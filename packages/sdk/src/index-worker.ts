/** The entry of a worker thread: does each job that it is sent. */
import { parentPort } from 'node:worker_threads'
import { Linker } from '@codemap/graph/internal-link'
import { batchExtractor } from './indexing/extract-batch.js'
import { textReader, withReaders } from './indexing/text-reader.js'
import type { Job } from './indexing/threads.js'

let extract = batchExtractor()
const read = textReader(withReaders())
let linker: Linker

async function work(job: Job): Promise<void> {
  if ('program' in job) linker = Linker.from(job.program)
  else if ('files' in job) parentPort?.postMessage(await extract(job.files))
  else if ('texts' in job) parentPort?.postMessage(await read(job.texts))
  else if ('positions' in job) parentPort?.postMessage(job.positions.map((position) => linker.link(position).bytes))
  else extract = batchExtractor(job.languages)
}

// Answers must come in the order asked, though a job may have to wait for its grammar.
let previous = Promise.resolve()
parentPort?.on('message', (job: Job) => {
  previous = previous.then(() => work(job))
})
