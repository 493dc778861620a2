import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Command } from 'commander'
import { countOf, type Report, readJsonLines } from '../report.js'
import { checkoutOf, summarizePooled } from '../summarize.js'
import { fitFlows } from './fit-flows.js'
import { type FlowCase, measureFlows } from './measure-flows.js'

interface DataFlags {
  data: string
  corpus: string
  questions: string[]
  part: string
  root?: string
}

/** Every third question of a file is kept out of the fit. */
const PARTS: Record<string, (index: number) => boolean> = {
  all: () => true,
  fitted: (index) => index % 3 !== 2,
  unseen: (index) => index % 3 === 2,
}

export function addFlowCommands(program: Command, report: Report): void {
  const add = (name: string, description: string, part: string): Command =>
    program
      .command(name)
      .description(description)
      .requiredOption('--data <dir>', 'a folder with files of questions')
      .option('--questions <file...>', 'those files, with lines of { repo, question, from, to, connected, key }', [
        'flows.jsonl',
      ])
      .option('--part <part>', 'all; unseen, which is every third question; or fitted, which is the rest', part)
      .option('--corpus <dir>', 'a folder with a checkout of each repository', '.')

  add('flows', 'how much of the answer to "how does X reach Y?" explore shows, and in how many tokens', 'all')
    .option('--budget <n>', 'the most tokens of each answer', '6000')
    .option('--root <dir>', 'the one checkout that all the questions are about')
    .option('--ref <commit>', 'read this commit of it')
    .action(async (flags: DataFlags & { budget: string; ref?: string }) => {
      await summarizePooled(report, 'flows', casesOf(flags), (repo, own) =>
        measureFlows(flags.root ?? checkoutOf(repo, flags.corpus), own, {
          budget: countOf(flags.budget),
          ref: flags.ref,
        }),
      )
    })

  add('fit-flows', "fit the weights by which explore picks a plain question's flow", 'fitted')
    .requiredOption('--write <file>', 'where to put them')
    .action(async (flags: DataFlags & { write: string }) => {
      const cases = new Map<string, FlowCase[]>()
      for (const each of casesOf(flags)) {
        const root = checkoutOf(each.repo, flags.corpus)
        cases.set(root, [...(cases.get(root) ?? []), each])
      }
      writeFileSync(flags.write, `${JSON.stringify(await fitFlows(cases, console.error), null, 2)}\n`)
    })
}

function casesOf({ data, corpus, questions, part, root }: DataFlags): (FlowCase & { repo: string })[] {
  if (!Object.hasOwn(PARTS, part)) throw new Error(`--part must be one of ${Object.keys(PARTS).join(', ')}`)
  const all = questions.flatMap((file) =>
    readJsonLines<FlowCase & { repo: string }>(join(data, file)).filter((_, index) => PARTS[part](index)),
  )
  const cases = all.filter(({ repo }) => existsSync(root ?? checkoutOf(repo, corpus)))
  if (cases.length < all.length)
    console.error(`codemap-bench: ${all.length - cases.length} questions have no checkout in ${corpus}`)
  return cases
}
