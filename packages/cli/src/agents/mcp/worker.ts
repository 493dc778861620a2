/** The other end of `ToolThread`. It must be imported dynamically, so that the build gives it a file of its own. */

import { resolve } from 'node:path'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { printable } from '@codemap/core/internal'
import { CodemapError, type ExploreInput, exploreTool, type Repo } from '@codemap/sdk'
import { isFolderOfRepositories } from '@codemap/sdk/internal'
import { loadPlugins } from '../../load-plugins.js'
import { candidateLines, count } from '../../output.js'
import { finerTools } from './finer-tools.js'
import type { Outcome, Reply, Request, ThreadOptions } from './messages.js'

/** The file to start the thread from. */
export const url = import.meta.url

/** Further roots, and any folder of repositories, are indexed when first asked about. */
const MOST_EARLY = 4

if (parentPort) work(parentPort, workerData)

async function work(port: MessagePort, { pluginFiles, ...options }: ThreadOptions): Promise<void> {
  const reply = (message: Reply): void => port.postMessage(message)
  const explore = await exploreTool({ ...options, plugins: await loadPlugins(pluginFiles) })
  const finer = finerTools(explore)
  const running = new Map<number, AbortController>()
  port.on('message', async (request: Request) => {
    const { id } = request
    if ('cancel' in request) return running.get(id)?.abort()
    const controller = new AbortController()
    running.set(id, controller)
    const { execute } = finer.find(({ name }) => name === request.tool) ?? explore
    const outcome = await execute(request.input as ExploreInput, {
      signal: controller.signal,
      onProgress: (progress) => reply({ id, progress }),
    }).then((text) => ({ text }), failure)
    running.delete(id)
    reply({ id, outcome })
  })
  for (const root of options.roots?.slice(0, MOST_EARLY) ?? []) {
    if (isFolderOfRepositories(root)) continue
    const warnings = await explore.withRepo(resolve(root), gapsIn).catch((error) => [failure(error).text])
    for (const warning of warnings) reply({ warning })
  }
}

function gapsIn({ root, lastUpdate: { notStored }, diagnostics }: Repo): string[] {
  return [
    ...(notStored ? [`the index of ${root} was not stored (${notStored}); pass another --cache-dir`] : []),
    ...(diagnostics.length > 0
      ? [`${count(diagnostics.length, 'file')} with problems in ${root}; \`codemap status\` lists them`]
      : []),
  ]
}

function failure(error: unknown): Outcome {
  if (!(error instanceof CodemapError))
    return { text: `${error instanceof Error ? error.message : error}; this is a bug in codemap`, isError: true }
  const { message, candidates } = error
  const listed = candidates.length > 0 ? ['Candidates:', ...candidateLines(candidates)] : []
  return { text: [message, ...listed].map(printable).join('\n'), isError: true }
}
