/** The entry of a worker thread: extracts each batch of files that it is sent. */
import { parentPort } from 'node:worker_threads'
import { extractFiles, type SourceFile } from '@codemap/extract'

// Answers must come in the order asked, though a batch may have to wait for its grammar.
let previous = Promise.resolve()
parentPort?.on('message', (files: SourceFile[]) => {
  // Facts are many small objects, which JSON carries between threads faster than a structured clone does.
  previous = previous.then(async () => parentPort?.postMessage(JSON.stringify(await extractFiles(files))))
})
