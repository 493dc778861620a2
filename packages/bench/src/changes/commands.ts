/** The commands about whole changes. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { growForest } from '@codemap/rank/fit'
import type { Command } from 'commander'
import { parseCallTruth } from '../calls/call-site.js'
import type { Measurements } from '../history/measure-history.js'
import { countOf, type Report } from '../report.js'
import { summarize } from '../summarize.js'
import { type AskedLesson, learnFrom } from './lessons.js'
import { brokenInCommits, measureBreakage } from './measure-breakage.js'
import { measureChanges, mineChanges } from './measure-changes.js'

export function addChangeCommands(program: Command, report: Report): void {
  program
    .command('changes <root...>')
    .description('locate, cascade and review on past commits, over files of every kind')
    .option('--cases <n>', 'how many of the latest commits that edit 3 to 20 files', '80')
    .option('--ref <commit>', 'take them from the history of this commit (default: HEAD)')
    .action(async (roots: string[], { cases, ref }: { cases: string; ref?: string }) => {
      const all: Measurements[] = []
      for (const root of roots) {
        all.push(await measureChanges(root, await mineChanges(root, countOf(cases), ref)))
        summarize(report, `changes/${report.nameOf(root)}`, all.slice(-1))
      }
      if (all.length > 1) summarize(report, 'changes/mean', all)
    })

  program
    .command('breakage <root...>')
    .description("break calls on purpose, and count how many of a compiler's call sites review names")
    .requiredOption('--data <dir>', 'a folder whose calls/NAME.tsv files hold the truth')
    .option('--cases <n>', 'how many edits of each kind', '5')
    .action(async (roots: string[], { data, cases }: { data: string; cases: string }) => {
      for (const root of roots) {
        const name = report.nameOf(root)
        const truth = parseCallTruth(readFileSync(join(data, 'calls', `${name}.tsv`), 'utf8'))
        for (const [kind, { sites, missed }] of Object.entries(await measureBreakage(root, truth, countOf(cases)))) {
          report.add(`breakage/${name}/${kind}`, { sites, named: sites - missed.length })
          if (missed.length > 0) console.log(`  missed: ${missed.slice(0, 5).join(', ')}`)
        }
      }
    })

  program
    .command('false-breaks <root...>')
    .description('list the past commits in which review finds something broken, to be checked by reading')
    .option('--cases <n>', 'how many of the latest commits', '100')
    .action(async (roots: string[], { cases }: { cases: string }) => {
      for (const root of roots) {
        const found = await brokenInCommits(root, countOf(cases))
        report.add(`false-breaks/${report.nameOf(root)}`, { broken: found.size })
        for (const [commit, { file, line, message }] of found) console.log(`  ${commit} ${file}:${line}: ${message}`)
      }
    })

  program
    .command('fit-changes <root...>')
    .description("fit the forests of cascade, review and locate to the roots' past commits")
    .option('--cases <n>', 'how many of the latest commits of a root', '100')
    .requiredOption('--write <file>', 'the JSON file to write them to')
    .action(async (roots: string[], { cases, write }: { cases: string; write: string }) => {
      const lessons: AskedLesson[] = []
      for (const root of roots) await learnFrom(root, countOf(cases), (lesson) => lessons.push(lesson))
      writeFileSync(write, `${JSON.stringify(fitForests(lessons))}\n`)
    })
}

function fitForests(lessons: AskedLesson[]): object {
  const asking = (isSubject: boolean): AskedLesson[] =>
    lessons.filter(({ question }) => (question === 'subject') === isSubject)
  return { cascade: growForest(asking(false)), locate: growForest(asking(true), { trees: 200, depth: 4 }) }
}
