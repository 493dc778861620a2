/** The commands that each ask one question of the code graph. */

import { renderAnswer } from '@codemap/disclose'
import type { Answers, Repo } from '@codemap/sdk'
import { type Command, Option } from 'commander'
import { budgetFlag, countFlag, diffFlag, encodingFlag, type Flags, fromRoot, limitFlag } from './flags.js'
import { warn } from './output.js'
import { withRepo } from './with-repo.js'

const queries = () => import('@codemap/graph/internal-queries')
const doubted = () => import('./doubted-answers.js')

export function addGraphCommands(program: Command): void {
  const add = <Name extends keyof Answers>(
    name: Name,
    operands: string,
    description: string,
    answer: (repo: Repo, args: string[], flags: Flags) => Answers[Name] | Promise<Answers[Name]>,
    defaultLimit?: string,
  ): Command =>
    program
      .command(`${name} ${operands}`.trim())
      .description(description)
      .addOption(limitFlag(defaultLimit))
      .addOption(budgetFlag())
      .addOption(encodingFlag())
      .action(
        withRepo(
          (repo, args, flags) =>
            answer(
              repo,
              args.map((arg) => fromRoot(repo, arg, flags)),
              flags,
            ),
          (result, flags) => renderAnswer(name, result, flags),
        ),
      )

  add('callers', '<symbol>', 'who calls a symbol', async (repo, [symbol], flags) =>
    (await doubted()).callersIn(repo, symbol, flags),
  )
  add('callees', '<symbol>', 'what a symbol calls', async ({ graph }, [symbol], flags) =>
    (await queries()).findCallees(graph, symbol, flags),
  )
  add('importers', '<file>', 'the files that import a file or symbol', async ({ graph }, [file], flags) =>
    (await queries()).findImporters(graph, file, flags),
  )
  add('dependencies', '[path]', 'which modules use which, and their cycles', async ({ graph }, [path], flags) =>
    (await queries()).findDependencies(graph, { ...flags, path }),
  ).addOption(
    new Option('--level <level>', 'what counts as a module (default: file for a file, else folder)').choices([
      'file',
      'folder',
    ]),
  )
  add(
    'hierarchy',
    '<symbol>',
    "a type's supertypes and subtypes, or a method's overrides",
    async ({ graph }, [symbol], flags) => (await queries()).findHierarchy(graph, symbol, flags),
  )
  add(
    'path',
    '<from> <to>',
    'how running one symbol leads to another',
    async (repo, [from, to], flags) => (await doubted()).pathsIn(repo, from, to, flags),
    '3',
  )
  add('impact', '<symbol>', 'what may break when a symbol or file changes', async (repo, [symbol], flags) =>
    (await doubted()).impactIn(repo, symbol, flags),
  )
    .addOption(countFlag('--depth', 'how many uses away to look (default: 3)', 3))
    .option('--full', 'a line for every symbol and route, however many')
  add(
    'tests',
    '[symbol...]',
    'the tests to run after a change to symbols, files or a diff',
    async (repo, symbols, flags) => (await doubted()).testsIn(repo, await startsOf(repo, symbols, flags), flags),
  ).addOption(diffFlag())
  program
    .command('routes [query...]')
    .description('the HTTP routes and their handlers, or those that match a request or a text')
    .addOption(limitFlag())
    .addOption(budgetFlag())
    .addOption(encodingFlag())
    .action(
      withRepo(
        async ({ graph }, words, { limit }) => (await queries()).findRoutes(graph, { query: words.join(' '), limit }),
        (routes, flags) => renderAnswer('routes', routes, flags),
      ),
    )
  add('dead-code', '', 'symbols that nothing can reach', async ({ graph }, _, flags) =>
    (await queries()).findDeadCode(graph, flags),
  ).option('--include-public', 'also public symbols that nothing in the repository uses')
  add(
    'complexity',
    '[path]',
    'the most complex functions',
    async ({ graph }, [path], flags) => (await queries()).findComplexFunctions(graph, { ...flags, path }),
    '20',
  )
}

/** What a command starts from: what was named, and the changes since `--diff`, or since HEAD if nothing was named. */
async function startsOf(repo: Repo, named: string[], flags: Flags): Promise<string[]> {
  const starts = named.map((item) => fromRoot(repo, item, flags))
  if (starts.length > 0 && flags.diff === undefined) return starts
  if (flags.diff === undefined && (await repo.status()).commit === undefined) {
    warn('there is no commit to compare with; name a file or symbol to start from')
    return []
  }
  const changes = await repo.changes(flags.diff)
  starts.push(...changes.symbols)
  if (starts.length === 0)
    warn(`no code differs from ${flags.diff ?? 'HEAD'}; name a file or symbol to start from, or pass --diff REF`)
  return starts
}
