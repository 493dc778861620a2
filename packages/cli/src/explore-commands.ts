/** The commands that show code, step by step. */
import { text as readAll } from 'node:stream/consumers'
import { type Command, Option } from 'commander'
import { budgetFlag, countFlag, encodingFlag, fromRoot, limitFlag } from './flags.js'
import { textOf } from './output.js'
import { withRepo } from './with-repo.js'

export function addExploreCommands(program: Command): void {
  const add = (usage: string, description: string, budget?: string): Command =>
    program
      .command(usage)
      .description(description)
      .addOption(budgetFlag(budget))
      .addOption(encodingFlag())
      .option('--seen <handle>', 'leave out what the answer with this handle, and those before it, showed')

  add(
    'explore <query...>',
    'the flow and the code that answer a question, some names or a stack trace; - reads stdin',
    '4000',
  )
    .addOption(
      new Option('--task <task>', 'what the query is after (default: inferred)').choices([
        'understand',
        'locate',
        'impact',
        'debug',
        'change',
      ]),
    )
    .addOption(countFlag('--max-characters', 'the most characters to print (default: 24000)', 24_000))
    .action(
      withRepo(async (repo, words, { task, budget, encoding, seen, maxCharacters }) => {
        const query = words.join(' ')
        return repo.explore(query === '-' ? await readAll(process.stdin) : query, {
          task,
          budget,
          encoding,
          seen,
          maxCharacters,
        })
      }, textOf),
    )

  add('show <symbol...>', 'the source of symbols, or of lines given as path:first-last').action(
    withRepo((repo, symbols, flags) => {
      const { budget, encoding, seen } = flags
      return repo.show(
        symbols.map((symbol) => fromRoot(repo, symbol, flags)),
        { budget, encoding, seen },
      )
    }, textOf),
  )

  add('expand <symbol>', "the signatures of a symbol's neighbours")
    .addOption(
      new Option('--direction <way>', 'out is what it uses, in what uses it (default: both)').choices([
        'in',
        'out',
        'both',
      ]),
    )
    .option('--edge-kinds <kinds>', 'follow only these, such as invokes,dispatches', (text) => text.split(','))
    .addOption(countFlag('--depth', '1 or 2 (default: 1)', 2))
    .addOption(limitFlag('50'))
    .action(
      withRepo((repo, [symbol], flags) => {
        const { budget, encoding, seen, direction, edgeKinds, depth, limit } = flags
        return repo.expand(fromRoot(repo, symbol, flags), {
          budget,
          encoding,
          seen,
          direction,
          edgeKinds,
          depth,
          limit,
        })
      }, textOf),
    )
}
