/** The commands about a repository as a whole. */
import type { Skeleton } from '@codemap/sdk'
import type { Command } from 'commander'
import { budgetFlag, detailFlag, encodingFlag, filesFlag, fromRoot } from './flags.js'
import { textOf } from './output.js'
import { withRepo } from './with-repo.js'

export function addRepoCommands(program: Command): void {
  program
    .command('map')
    .description('the ranked skeleton of the repository')
    .option(
      '--focus <path>',
      'rank from this file, folder or symbol; may be repeated',
      (item, items: string[] = []) => [...items, item],
    )
    .option('--query <text>', 'rank by these words or names')
    .addOption(budgetFlag('4000'))
    .addOption(detailFlag())
    .addOption(encodingFlag())
    .action(
      withRepo((repo, _, flags) => {
        const { query, budget, detail, encoding } = flags
        return repo.map({
          focus: flags.focus?.map((item) => fromRoot(repo, item, flags)),
          query,
          budget,
          detail,
          encoding,
        })
      }, skeletonText),
    )

  program
    .command('outline')
    .description('the skeleton of files or folders')
    .argument('[path...]', 'default: the whole repository')
    .addOption(filesFlag())
    .addOption(budgetFlag())
    .addOption(detailFlag())
    .addOption(encodingFlag())
    .action(
      withRepo((repo, paths, flags) => {
        const { budget, detail, encoding, files } = flags
        return repo.outline(paths.length > 0 ? paths.map((path) => fromRoot(repo, path, flags)) : '.', {
          files,
          budget,
          detail,
          encoding,
        })
      }, skeletonText),
    )
}

/** With nothing left out, an empty text is the whole answer. */
function skeletonText(skeleton: Skeleton): string {
  return skeleton.omitted > 0 ? textOf(skeleton) : skeleton.text
}
