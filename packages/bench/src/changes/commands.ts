/** The commands about whole changes. */
import { writeFileSync } from 'node:fs'
import { growForest } from '@codemap/rank/fit'
import type { Command } from 'commander'
import type { Measurements } from '../history/measure-history.js'
import { countOf, type Report } from '../report.js'
import { summarize } from '../summarize.js'
import { type AskedLesson, learnFrom } from './lessons.js'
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

export function fitForests(lessons: AskedLesson[]): object {
  const asking = (isSubject: boolean): AskedLesson[] =>
    lessons.filter(({ question }) => (question === 'subject') === isSubject)
  return { cascade: growForest(asking(false)), locate: growForest(asking(true), { trees: 200, depth: 4 }) }
}
