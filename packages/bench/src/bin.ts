#!/usr/bin/env node
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { Command } from 'commander'
import { type CallSite, parseCallTruth } from './calls/call-site.js'
import { measureCalls } from './calls/measure-calls.js'
import { compare } from './compare.js'
import { measureMap } from './measure-map.js'

const program = new Command('codemap-bench')
  .description('Measures codemap on any repository.')
  .option('--out <file>', 'add the figures to this JSON file')
  .option('--name <name>', "what to call a single root (default: its folder's name)")

program
  .command('map <root...>')
  .description('compression, budget fill and time')
  .option('--path <path>', 'the folder whose outline to measure', '.')
  .action(async (roots: string[], { path }: { path: string }) => {
    for (const root of roots) record('map', root, await measureMap(root, path))
  })

program
  .command('calls [root...]')
  .description('precision and recall of call edges; a root is judged by the TypeScript compiler')
  .option('--data <dir>', 'a folder whose calls/NAME.tsv files hold the truth')
  .option('--corpus <dir>', 'a folder with a checkout for each NAME', '.')
  .option('--examples <n>', 'how many misses of each cause to list', '3')
  .action(async (roots: string[], { data, corpus, examples }: { data?: string; corpus: string; examples: string }) => {
    const subjects: [string, CallSite[]?][] = roots.map((root) => [root])
    for (const file of data === undefined
      ? []
      : readdirSync(join(data, 'calls')).filter((name) => name.endsWith('.tsv'))) {
      subjects.push([
        join(corpus, basename(file, '.tsv')),
        parseCallTruth(readFileSync(join(data ?? '', 'calls', file), 'utf8')),
      ])
    }
    if (subjects.length === 0) throw new Error('nothing to measure; pass a root, or --data and --corpus')
    for (const [root, truth] of subjects) {
      const { misses, ...figures } = await measureCalls(root, truth)
      record('calls', root, figures)
      for (const [cause, places] of Object.entries(misses))
        console.log(`  ${places.length} ${cause}: ${places.slice(0, Number(examples)).join(', ')}`)
    }
  })

program
  .command('compare <results> <targets>')
  .description('fail if a figure misses its target')
  .action((results: string, targets: string) => {
    const missed = compare(readJson(results), readJson(targets))
    console.log(missed.length > 0 ? missed.join('\n') : 'Every target is met.')
    process.exitCode = missed.length > 0 ? 1 : 0
  })

await program.parseAsync().catch((error: Error) => {
  console.error(`codemap-bench: ${error.message}`)
  process.exitCode = 2
})

function record(suite: string, root: string, figures: Record<string, number>): void {
  const { out, name = basename(resolve(root)) } = program.opts<{ out?: string; name?: string }>()
  const subject = `${suite}/${name}`
  console.log(
    subject,
    Object.entries(figures)
      .map(([key, value]) => `${key} ${value < 100 ? Number(value.toPrecision(4)) : Math.round(value)}`)
      .join(', '),
  )
  if (out)
    writeFileSync(
      out,
      `${JSON.stringify({ ...(existsSync(out) ? readJson<object>(out) : {}), [subject]: figures }, null, 2)}\n`,
    )
}

function readJson<Shape>(path: string): Shape {
  try {
    return JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''))
  } catch (error) {
    throw new Error(`cannot read ${path}: ${(error as Error).message}`)
  }
}
