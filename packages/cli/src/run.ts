import { CodemapError } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { Command, CommanderError } from 'commander'
import { addAgentCommands, withoutUnsetRoot } from './agents/commands.js'
import { addChangeCommands } from './change-commands.js'
import { addExploreCommands } from './explore-commands.js'
import { addGraphCommands } from './graph-commands.js'
import { addIndexCommands } from './index-commands.js'
import { candidateLines } from './output.js'
import { addOverlayCommands } from './overlay-commands.js'
import { addRepoCommands } from './repo-commands.js'
import { addReportCommands } from './report-commands.js'
import { addSearchCommand } from './search-command.js'

/** Set by the build. */
declare const CODEMAP_VERSION: string

/** Runs the command and gives its exit code: 0 for success, 1 for a failed check or a symbol not found, 2 for bad usage or input. */
export async function run(args: string[]): Promise<number> {
  const program = new Command('codemap')
    .description('A ranked map and call graph of a repository, within a token budget.')
    .version(CODEMAP_VERSION)
    .option('--root <dir>', "the repository's folder", '.')
    .option('--json', 'print the result as JSON')
    .option('--cache-dir <dir>', 'where to keep the cache (default: .codemap/cache under the root)')
    .option('--no-cache', 'neither read nor write the cache')
    .option('--plugin <file>', 'load a plugin from this module; may be repeated', (file, files: string[] = []) => [
      ...files,
      file,
    ])
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError(message, write) {
        const problem = message
          .replace(/^error: /, '')
          .trim()
          .replace(/\s*\n/g, ' ')
        write(`codemap: ${problem}; see codemap --help\n`)
      },
    })
    .exitOverride()
  addRepoCommands(program)
  addSearchCommand(program)
  addExploreCommands(program)
  addChangeCommands(program)
  addGraphCommands(program)
  addIndexCommands(program)
  addReportCommands(program)
  addOverlayCommands(program)
  addAgentCommands(program)
  try {
    await program.parseAsync(withoutUnsetRoot(args), { from: 'user' })
    return Number(process.exitCode ?? 0)
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    return report(error, program.opts().json === true)
  }
}

function report(error: unknown, json: boolean): number {
  const message = error instanceof Error ? error.message : String(error)
  if (!(error instanceof CodemapError)) {
    console.error(
      process.env.CODEMAP_DEBUG
        ? error
        : `codemap: ${printable(message)}; this is a bug, and CODEMAP_DEBUG=1 shows where`,
    )
    return 2
  }
  const { code, candidates } = error
  if (json) console.log(JSON.stringify({ error: { code, message, candidates } }))
  const listed = candidateLines(candidates).map((candidate) => `  ${printable(candidate)}`)
  const lead = code !== 'ambiguous-symbol' && listed.length > 0 ? '. Did you mean:' : ''
  console.error([`codemap: ${printable(message)}${lead}`, ...listed].join('\n'))
  return code === 'unknown-symbol' || code === 'ambiguous-symbol' ? 1 : 2
}
