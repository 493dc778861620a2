/** The command that stands in for grep. */
import type { Command } from 'commander'
import { budgetFlag, countFlag, encodingFlag, fromRoot } from './flags.js'
import { textOf } from './output.js'
import { withRepo } from './with-repo.js'

export function addSearchCommand(program: Command): void {
  program
    .command('search')
    .description('every line that has a name in any spelling, or a phrase, in every kind of file')
    .argument('<text>', 'a name, a key, a phrase or a log line')
    .argument('[path...]', 'default: the whole repository')
    .option('--exact', 'only this spelling, as a whole word')
    .option('--regex', 'the text is a regular expression')
    .addOption(countFlag('--limit', 'the most matches to list with --json (default: all)', 100))
    .addOption(budgetFlag('4000, and less than grep would print'))
    .addOption(encodingFlag())
    .action(
      withRepo((repo, [text, ...given], flags) => {
        const { exact, regex, limit, budget, encoding } = flags
        const paths = given.map((path) => fromRoot(repo, path, flags))
        return repo.search(text, { exact, regex, paths, limit, budget, encoding })
      }, textOf),
    )
}
