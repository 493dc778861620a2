/** What each host needs in a project's own settings. */
import { isDeepStrictEqual } from 'node:util'
import { argumentsOf, commandLine, commandLineFromAnyHost, type Launcher } from './launcher.js'

/** One thing to put into one file. */
export interface Entry {
  /** A server is the member at `path`, and a hook is one item of the list at `path`. */
  kind: 'server' | 'hook'
  file: string
  path: string[]
  value: Record<string, unknown>
  /** What a file that init makes begins with. */
  preamble?: Record<string, unknown>
}

type Host = (launcher: Launcher) => Entry[]

/** The hosts' own variables for the project's folder, where they may start a command elsewhere. */
const CLAUDE_VARIABLE = 'CLAUDE_PROJECT_DIR'
const [WORKSPACE, CLAUDE_PROJECT] = ['workspaceFolder', CLAUDE_VARIABLE].map((name) => `\${${name}}`)
const CLAUDE_EDITS = 'Edit|MultiEdit|Write'

const HOSTS: Record<string, Host> = {
  claude: (launcher) => [
    server('.mcp.json', 'mcpServers', { type: 'stdio', ...serving(launcher) }),
    hook(
      '.claude/settings.json',
      'PostToolUse',
      group(CLAUDE_EDITS, commandLineFromAnyHost(launcher, 'hook', CLAUDE_VARIABLE)),
    ),
  ],
  codex: (launcher) => [
    server('.codex/config.toml', 'mcp_servers', serving(launcher)),
    hook('.codex/hooks.json', 'PostToolUse', group('apply_patch', commandLine(launcher, 'hook'))),
  ],
  cursor: (launcher) => [
    server('.cursor/mcp.json', 'mcpServers', { type: 'stdio', ...serving(launcher, WORKSPACE) }),
    {
      ...hook('.cursor/hooks.json', 'postToolUse', { matcher: 'Write', command: commandLine(launcher, 'hook') }),
      preamble: { version: 1 },
    },
  ],
  gemini: (launcher) => [
    server('.gemini/settings.json', 'mcpServers', serving(launcher)),
    hook('.gemini/settings.json', 'AfterTool', group('write_file|replace', commandLine(launcher, 'hook'))),
  ],
  vscode: (launcher) => [
    server('.vscode/mcp.json', 'servers', { type: 'stdio', ...serving(launcher, WORKSPACE) }),
    hook('.github/hooks/codemap.json', 'PostToolUse', { type: 'command', command: commandLine(launcher, 'hook') }),
  ],
}

export const HOST_NAMES = Object.keys(HOSTS)

export function entriesOf(hosts: string[], launcher: Launcher): Entry[] {
  return hosts.flatMap((name) => HOSTS[name](launcher))
}

/**
 * Whether a value is one that init writes for the same place, however codemap was installed at the time. Anything else
 * is the user's own, and is never changed or removed.
 */
export function isOurs(value: unknown, { kind, path }: Entry): boolean {
  const json = JSON.stringify(value) ?? ''
  const [, script] = /"([^"]*\/dist\/bin\.js)\\?"/.exec(json) ?? /'([^']*\/dist\/bin\.js)'/.exec(json) ?? []
  const bare = script?.replace(/^\$\{\w+\}\//, '')
  const launchers: Launcher[] =
    bare === undefined
      ? [{ where: 'path' }]
      : [
          { where: 'project', script: bare },
          { where: 'machine', script: bare },
        ]
  // Parsers make objects with no prototype, which would compare as different.
  const plain = JSON.parse(json || 'null')
  return launchers
    .flatMap((launcher) => [...entriesOf(HOST_NAMES, launcher), earlierClaudeHook(launcher)])
    .some((entry) => entry.kind === kind && entry.path[0] === path[0] && isDeepStrictEqual(entry.value, plain))
}

/** Whether an item of a list of hooks runs codemap's, as one does that the user has adapted. */
export function runsHook(item: unknown): boolean {
  return /(codemap|(codemap|cli)\/dist\/bin\.js)(\\")? hook\b/.test(JSON.stringify(item))
}

/** As earlier releases wrote it, which fails where the variable is not set. */
function earlierClaudeHook(launcher: Launcher): Entry {
  return hook(
    '.claude/settings.json',
    'PostToolUse',
    group(CLAUDE_EDITS, commandLine(launcher, 'hook', CLAUDE_PROJECT)),
  )
}

function server(file: string, key: string, value: Entry['value']): Entry {
  return { kind: 'server', file, path: [key, 'codemap'], value }
}

function hook(file: string, event: string, value: Entry['value']): Entry {
  return { kind: 'hook', file, path: ['hooks', event], value }
}

function serving(launcher: Launcher, root?: string): Entry['value'] {
  const [command, ...args] = argumentsOf(launcher, 'mcp', root)
  return { command, args }
}

function group(matcher: string, command: string): Entry['value'] {
  return { matcher, hooks: [{ type: 'command', command }] }
}
