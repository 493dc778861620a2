/** The MCP server. This thread speaks the protocol and nothing else, so it answers at once whatever the tools are doing. */

import { type ExploreToolOptions, exploreTool, openFiles, type Progress } from '@codemap/sdk'
import type { CallToolResult, McpServer, ServerContext } from '@modelcontextprotocol/server'
import type { Flags } from '../../flags.js'
import { loadPlugins } from '../../load-plugins.js'
import { warn } from '../../output.js'
import { MOST_CHARACTERS, type Outcome } from './messages.js'
import { ToolThread } from './tool-thread.js'
import { withoutMarks } from './without-marks.js'

/** Set by the build. */
declare const CODEMAP_VERSION: string

export interface ServerFlags extends Flags {
  allTools?: boolean
  wait?: number
}

const INSTRUCTIONS =
  'Call explore before searching or reading files when you need to know how code works, where it is, or what a change affects. One call gives the call flow and its source.'
const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
/** Hosts give up on a call after a minute, and then the model is not told why. */
const WAIT_SECONDS = 45
/** The host's first requests are waiting, and indexing would take the processor from them. */
const HEAD_START_MS = 200
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** Serves both generations of the protocol until stdin closes, and then ends the process. */
export async function serve(roots: string[], flags: ServerFlags): Promise<never> {
  const options: ExploreToolOptions = { roots, cache: flags.cache, cacheDir: flags.cacheDir }
  // A plugin's functions cannot be sent to the thread, which loads it again. A bad one is refused here, at once.
  if (flags.plugin) await openFiles([], { plugins: await loadPlugins(flags.plugin) })
  // git counts the files while the protocol's code loads.
  const [explore, mcp, stdio] = await Promise.all([
    exploreTool(options),
    import('@modelcontextprotocol/server'),
    import('@modelcontextprotocol/server/stdio'),
  ])
  // `execute` checks its own input, and its messages name the remedy.
  const unchecked = { getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }) }
  const finer = flags.allTools ? (await import('./finer-tools.js')).finerTools(explore) : []
  const tools = [
    {
      ...explore,
      schema: mcp.fromJsonSchema(explore.inputSchema, unchecked as Parameters<typeof mcp.fromJsonSchema>[1]),
    },
    ...finer.map((tool) => ({ ...tool, schema: mcp.fromJsonSchema(tool.inputSchema) })),
  ]
  const thread = new ToolThread({ ...options, pluginFiles: flags.plugin })
  const createServer = (): McpServer => {
    const server = new mcp.McpServer(
      { name: 'codemap', version: CODEMAP_VERSION },
      { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
    )
    for (const { name, description, schema } of tools)
      server.registerTool(name, { description, inputSchema: schema, annotations: READ_ONLY }, async (input, context) =>
        resultOf(await call(thread, name, input, context, flags.wait ?? WAIT_SECONDS)),
      )
    return server
  }
  await new Promise<void>((resolve) => {
    class Transport extends stdio.StdioServerTransport {
      override close(): Promise<void> {
        return super.close().finally(resolve)
      }
    }
    stdio.serveStdio(createServer, {
      transport: new Transport(withoutMarks(process.stdin)),
      onerror: ({ message }) => warn(message.slice(0, 500)),
    })
    setTimeout(() => thread.start().catch(({ message }) => warn(message)), HEAD_START_MS)
  })
  // A save is atomic, so indexing can be cut short at any point.
  process.exit(0)
}

async function call(
  thread: ToolThread,
  tool: string,
  input: unknown,
  { mcpReq }: ServerContext,
  seconds: number,
): Promise<Outcome> {
  const progressToken = mcpReq._meta?.progressToken
  let [state, reported] = ['still being read', -1]
  const onProgress = ({ stage, done, total }: Progress): void => {
    state = `${stage === 'extract' ? 'reading' : 'resolving'} file ${done} of ${total}`
    // The protocol wants each figure above the last.
    const progress = Math.floor((stage === 'extract' ? 0 : 50) + (50 * done) / Math.max(1, total))
    if (progressToken === undefined || progress <= reported) return
    reported = progress
    const params = { progressToken, progress, total: 100, message: `Indexing: ${state}` }
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {})
  }
  const patience = new AbortController()
  const stop = (): void => patience.abort()
  const timer = setTimeout(stop, Math.min(seconds * 1000, LONGEST_TIMER_MS))
  mcpReq.signal.addEventListener('abort', stop)
  if (mcpReq.signal.aborted) stop()
  const outcome = await thread.call(tool, input, patience.signal, onProgress)
  clearTimeout(timer)
  // The protocol's library sends nothing for a cancelled call.
  const text = `The index is not ready after ${seconds} s (${state}). Indexing goes on: use your other tools for now, and call again later.`
  return outcome ?? { text, isError: true }
}

/** Text alone, since some hosts drop it when there is structured content. Only an error can be too long. */
function resultOf({ text, isError }: Outcome): CallToolResult {
  return { content: [{ type: 'text', text: text.slice(0, MOST_CHARACTERS) }], ...(isError && { isError }) }
}
