/** The commands about a repository as a whole. */
import { exportGraph, type Repo, type RepoCascade, type Skeleton } from '@codemap/sdk'
import { type Command, Option } from 'commander'
import {
  budgetFlag,
  detailFlag,
  diffFlag,
  encodingFlag,
  type Flags,
  fractionFlag,
  fromRoot,
  limitFlag,
} from './flags.js'
import { type Listing, warn } from './output.js'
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
      }, textOf),
    )

  program
    .command('outline')
    .description('the skeleton of files or folders')
    .argument('[path...]', 'default: the whole repository')
    .addOption(budgetFlag())
    .addOption(detailFlag())
    .addOption(encodingFlag())
    .action(
      withRepo((repo, paths, flags) => {
        const { budget, detail, encoding } = flags
        return repo.outline(paths.length > 0 ? paths.map((path) => fromRoot(repo, path, flags)) : '.', {
          budget,
          detail,
          encoding,
        })
      }, textOf),
    )

  program
    .command('cascade')
    .description('the files that are likely to change with the given ones')
    .argument('[seed...]', 'files or symbols')
    .addOption(diffFlag())
    .addOption(fractionFlag('--history-weight', '1 for history alone, 0 for the code graph alone (default: 0.6)'))
    .addOption(limitFlag('20'))
    .addOption(budgetFlag())
    .addOption(encodingFlag())
    .action(
      withRepo(
        async (repo, seeds, flags) =>
          repo.cascade(await startsOf(repo, seeds, flags, 'files'), {
            limit: flags.limit,
            historyWeight: flags.historyWeight,
          }),
        describeCascade,
      ),
    )

  program
    .command('export')
    .description('the whole graph')
    .addOption(new Option('--format <format>', 'the format to write').choices(['json']).default('json'))
    .action(withRepo((repo) => exportGraph(repo.graph), undefined))
}

/** What a command starts from: what was named, and the changes since `--diff`, or since HEAD if nothing was named. */
export async function startsOf(
  repo: Repo,
  named: string[],
  flags: Flags,
  changed: 'files' | 'symbols',
): Promise<string[]> {
  const starts = named.map((item) => fromRoot(repo, item, flags))
  if (starts.length > 0 && flags.diff === undefined) return starts
  if (flags.diff === undefined && (await repo.status()).commit === undefined) {
    warn('there is no commit to compare with; name a file or symbol to start from')
    return []
  }
  const changes = await repo.changes(flags.diff)
  const deleted = new Set(changes.deleted)
  starts.push(...changes[changed].filter((item) => !deleted.has(item)))
  if (starts.length === 0)
    warn(`no code differs from ${flags.diff ?? 'HEAD'}; name a file or symbol to start from, or pass --diff REF`)
  return starts
}

function textOf({ text, omitted }: Skeleton): string {
  if (text === '' && omitted > 0) warn('the budget has no room for even one line; pass a larger --budget')
  return text
}

function describeCascade({ files, history }: RepoCascade): Listing {
  const lines = files.map(({ file, score, reasons }) => `${score.toFixed(2)} ${file}: ${reasons.join('; ')}`)
  return {
    lines: lines.length > 0 ? lines : ['No other file is tied to these.'],
    notes: history.note ? [`Note: ${history.note}.`] : [],
  }
}
