#!/usr/bin/env node
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Command } from 'commander'
import { type CallSite, parseCallTruth } from './calls/call-site.js'
import { measureCalls } from './calls/measure-calls.js'
import { addTracedCommand } from './calls/measure-traced.js'
import { addChangeCommands } from './changes/commands.js'
import { compare } from './compare.js'
import { addDiscoveryCommand } from './discovery.js'
import { addFlowCommands } from './flows/commands.js'
import { addGrowthCommand } from './growth/measure-growth.js'
import { addHistoryCommands } from './history/commands.js'
import { measureMap } from './measure-map.js'
import { countOf, Report, readJson } from './report.js'
import { measureReplay } from './speed/measure-replay.js'
import { measureSpeed, type SpeedOptions } from './speed/measure-speed.js'

type CallsFlags = Record<'corpus' | 'examples', string> & Partial<Record<'data' | 'scip', string>>

const program = new Command('codemap-bench')
  .description('Measures codemap on any repository.')
  .option('--out <file>', 'add the figures to this JSON file')
  .option('--name <name>', "what to call a single root (default: its folder's name)")
const report = new Report(program)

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
  .option('--scip <dir>', 'a folder of NAME.scip indexes: measure only those repositories, without and with each')
  .action(async (roots: string[], { data, corpus, examples, scip }: CallsFlags) => {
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
      const index = scip === undefined ? undefined : join(scip, `${report.nameOf(root)}.scip`)
      if (index !== undefined && !existsSync(index)) continue
      for (const overlay of index === undefined ? [undefined] : [undefined, readFileSync(index)]) {
        const { misses, ...figures } = await measureCalls(root, truth, overlay)
        record(overlay ? 'calls-scip' : 'calls', root, figures)
        for (const [cause, places] of Object.entries(misses))
          console.log(`  ${places.length} ${cause}: ${places.slice(0, Number(examples)).join(', ')}`)
      }
    }
  })

addTracedCommand(program, report)

program
  .command('speed <root...>')
  .description('time, memory and disk, on a copy of each root, and as ratios to a peer if there is one')
  .option('--peer <dir>', 'a folder in which @colbymchenry/codegraph is installed')
  .option('--runs <n>', 'how many times to build the index; the median counts', '3')
  .option('--query <text>', "what to ask (default: the names of the map's first two symbols)")
  .option('--tenth', 'also compare time and memory for each byte with those on the first tenth of the files')
  .action(async (roots: string[], flags: Omit<SpeedOptions, 'runs'> & { runs: string }) => {
    for (const root of roots) record('speed', root, await measureSpeed(root, { ...flags, runs: countOf(flags.runs) }))
  })

program
  .command('replay <root...>')
  .description('check out commit after commit in a clone, and compare each updated index with a clean build')
  .option('--commits <n>', 'how many of the latest commits', '100')
  .action(async (roots: string[], { commits }: { commits: string }) => {
    for (const root of roots) {
      const { different, ...figures } = await measureReplay(root, countOf(commits))
      record('replay', root, { ...figures, different: different.length })
      for (const commit of different) console.log(`  differs at ${commit}`)
      if (different.length > 0) process.exitCode = 1
    }
  })

addHistoryCommands(program, report)

addChangeCommands(program, report)

addFlowCommands(program, report)

addDiscoveryCommand(program, report)

addGrowthCommand(program, report)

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
  report.add(`${suite}/${report.nameOf(root)}`, figures)
}
