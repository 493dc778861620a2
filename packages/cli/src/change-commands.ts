/** The commands about a change: where it starts, what follows from it, and what it owes. */

import { text as readAll } from 'node:stream/consumers'
import { renderAnswer } from '@codemap/disclose'
import { REVIEW_FORMATS } from '@codemap/disclose/internal'
import type { ReviewOptions } from '@codemap/sdk'
import { type Command, Option } from 'commander'
import {
  budgetFlag,
  diffFlag,
  encodingFlag,
  type Flags,
  filesFlag,
  fractionFlag,
  fromRoot,
  limitFlag,
} from './flags.js'
import { textOf, warn } from './output.js'
import { withRepo } from './with-repo.js'

export function addChangeCommands(program: Command): void {
  program
    .command('locate')
    .description('the files and symbols that a task is about')
    .argument('<text...>', 'a sentence, an issue or a stack trace; - reads it from stdin')
    .addOption(filesFlag())
    .addOption(historyWeightFlag())
    .addOption(limitFlag('20'))
    .addOption(budgetFlag())
    .addOption(encodingFlag())
    .action(
      withRepo(
        async (repo, words, { limit, historyWeight, files }) => {
          const text = words.join(' ')
          return repo.locate(text === '-' ? await readAll(process.stdin) : text, { limit, historyWeight, files })
        },
        (location, flags) => renderAnswer('locate', location, flags),
      ),
    )

  program
    .command('cascade')
    .description('the files that are likely to change with the given ones')
    .argument('[seed...]', 'files, folders or symbols')
    .addOption(diffFlag())
    .addOption(historyWeightFlag())
    .addOption(limitFlag('20'))
    .addOption(budgetFlag('no limit; with one, skeletons are shown too'))
    .addOption(encodingFlag())
    .action(
      withRepo(
        async (repo, named, flags) => {
          const { diff, limit, historyWeight, budget, encoding } = flags
          const isBare = named.length === 0 && diff === undefined
          const options = { diff, limit, historyWeight, budget, encoding }
          const seeds = isBare ? undefined : named.map((item) => fromRoot(repo, item, flags))
          let hasCommit = true
          const cascade = await repo.cascade(seeds, options).catch((error) => {
            if (!isBare || error?.code !== 'invalid-argument') throw error
            hasCommit = false
            return repo.cascade([], options)
          })
          if (!hasCommit) warn('there is no commit to compare with; name a file or symbol to start from')
          else if (cascade.seeds.length === 0)
            warn(`nothing differs from ${diff ?? 'HEAD'}; name a file or symbol to start from, or pass --diff REF`)
          return cascade
        },
        (cascade, flags) =>
          (cascade.files.length > 0 ? cascade.text : undefined) ?? renderAnswer('cascade', cascade, flags),
      ),
    )

  program
    .command('review')
    .description('what a change broke, what it forgot, and what to test')
    .option('--diff <ref>', 'the commit to compare with, or a range A..B or A...B (default: HEAD)')
    .addOption(new Option('--format <name>', 'github gives annotations (default: text)').choices(REVIEW_FORMATS))
    .addOption(budgetFlag('4000'))
    .addOption(encodingFlag())
    .action(
      withRepo(async (repo, _, flags: Flags & Pick<ReviewOptions, 'format'>) => {
        const { diff, format, budget, encoding } = flags
        const review = await repo.review({ diff, format, budget, encoding })
        if (!review.ok) process.exitCode = 1
        return review
      }, textOf),
    )

  program
    .command('check')
    .description('enforce the obligations in codemap.config.json')
    .option('--diff <ref>', 'the commit to compare with (default: HEAD)')
    .addOption(limitFlag())
    .addOption(budgetFlag())
    .addOption(encodingFlag())
    .action(
      withRepo(
        async (repo, _, { diff, limit }) => {
          const check = await repo.check({ diff })
          if (!check.ok) process.exitCode = 1
          return { ...check, advice: check.advice.slice(0, limit) }
        },
        (check, flags) => renderAnswer('check', check, flags),
      ),
    )

  program
    .command('rules')
    .description('the co-change rules that history suggests adopting')
    .addOption(fractionFlag('--min-confidence', 'the least share of commits that kept a rule (default: 0.8)'))
    .addOption(limitFlag())
    .addOption(budgetFlag())
    .addOption(encodingFlag())
    .action(
      withRepo(
        async (repo, _, { minConfidence, limit }) => {
          const { mineRules } = await import('@codemap/cochange')
          return { rules: mineRules(await repo.commits(), { minConfidence }).slice(0, limit) }
        },
        (rules, flags) => renderAnswer('rules', rules, flags),
      ),
    )
}

function historyWeightFlag(): Option {
  return fractionFlag('--history-weight', '1 for history alone, 0 for the code alone (default: 0.5, the fitted blend)')
}
