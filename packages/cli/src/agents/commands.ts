/** The commands that put codemap into a coding agent. Their code is loaded only when one of them is run. */
import { realpathSync } from 'node:fs'
import { CodemapError } from '@codemap/core'
import { findProjectRoot, isAboveProjects } from '@codemap/sdk/internal'
import type { Command } from 'commander'
import { budgetFlag, countFlag, encodingFlag, type Flags, limitFlag } from '../flags.js'
import type { InitFlags } from './init/init.js'
import type { ServerFlags } from './mcp/serve.js'

export function addAgentCommands(program: Command): void {
  const roots: string[] = []
  program.on('option:root', (root: string) => roots.push(root))

  program
    .command('mcp')
    .description('serve the explore tool to a coding agent over stdio; repeat --root for several repositories')
    .option('--all-tools', 'also serve the finer tools, such as map, callers and cascade')
    .addOption(countFlag('--wait', 'the most seconds that a call waits for the index (default: 45)', 45))
    .action(async function (this: Command) {
      // Some hosts start their servers there, and nobody means to have it indexed.
      if (roots.length === 0 && isAboveProjects('.'))
        throw new CodemapError('invalid-root', `started in ${process.cwd()}; pass a repository's folder with --root`)
      const { serve } = await import('./mcp/serve.js')
      await serve(roots.length > 0 ? roots : [(await findProjectRoot('.')) ?? '.'], this.optsWithGlobals<ServerFlags>())
    })

  program
    .command('init')
    .description("add codemap to AGENTS.md and to the project's settings for coding agents")
    .option(
      '--host <names>',
      'claude, codex, cursor, gemini, vscode or all; join several with commas, or repeat it',
      (names, earlier: string[] = []) => [...earlier, ...names.split(',')],
    )
    .option('--hook', 'also tell the agent after each edit what it broke or probably forgot')
    .option('--dry-run', 'show the changes, and write nothing')
    .option('--remove', 'take out what init wrote: all of it, or that of --host or --hook')
    .action(async function (this: Command) {
      const flags = this.optsWithGlobals<InitFlags>()
      // In a home folder the same files are the user's own settings, which every project reads.
      if (isAboveProjects(flags.root))
        throw new CodemapError(
          'invalid-root',
          `${realpathSync(flags.root)} is not a project; pass a repository's folder with --root`,
        )
      const { init } = await import('./init/init.js')
      init(flags)
    })

  program
    .command('hook')
    .description(
      "update the index and print what editing the files broke or forgot; with none, answer a host's event on stdin",
    )
    .argument('[file...]')
    .addOption(limitFlag())
    .addOption(budgetFlag('400'))
    .addOption(encodingFlag())
    .action(async function (this: Command, files: string[]) {
      const { hook } = await import('./hook.js')
      await hook(files, this.optsWithGlobals<Flags>())
    })
}

/**
 * A host that runs another's settings leaves that one's variable for the project unset. Its shell then makes the root
 * empty, drops it, or leaves it as it is written, and the command is to find the root itself.
 */
export function withoutUnsetRoot(args: string[]): string[] {
  const at = args.indexOf('--root')
  const isUnset = ['hook', 'mcp'].includes(args[0]) && at > 0 && /^(\$\{\w+\})?$/.test(args[at + 1] ?? '')
  return isUnset ? [...args.slice(0, at), ...args.slice(at + 2)] : args
}
