/** The commands that give the whole repository to a person or to another tool. */
import { accessSync, constants, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { CodemapError } from '@codemap/core'
import type { CodeGraph, GraphFormat, Repo } from '@codemap/sdk'
import { type Command, Option } from 'commander'
import { budgetFlag, countFlag, encodingFlag, type Flags, flagsOf, fromRoot, limitFlag } from './flags.js'
import { count, printAndWait, textOf, warn } from './output.js'
import { withRepo } from './with-repo.js'

interface ReportFlags extends Flags {
  html?: string | true
  title?: string
  cascades?: number
}

interface ExportFlags extends Omit<Flags, 'level'> {
  format: GraphFormat
  around?: string[]
  level?: 'symbol' | 'file'
  schema?: true
}

/** By default, Mermaid draws nothing of a diagram with more. */
const MERMAID_LIMITS = { edges: 500, characters: 50_000 }

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .description('hubs, bridges, communities, cycles, entry points and hot spots, as Markdown or as a page')
    .addOption(budgetFlag('4000'))
    .addOption(limitFlag('10 in each list'))
    .addOption(encodingFlag())
    .addOption(
      new Option('--html [file]', 'one offline page, in this file or on stdout').conflicts(['budget', 'encoding']),
    )
    .option('--title <text>', "with --html: the page's heading")
    .addOption(
      countFlag(
        '--cascades',
        'with --html: for how many files to predict (default: fewer in a large repository)',
        1000,
      ),
    )
    .action(function (this: Command) {
      const flags = flagsOf<ReportFlags>(this)
      requireWith('html', ['title', 'cascades'], flags)
      if (flags.html === undefined)
        return withRepo(async (repo) => (await import('@codemap/report')).buildReport(repo, flags), textOf).call(this)
      if (flags.json) throw new CodemapError('invalid-argument', '--html and --json are two formats; pass one of them')
      const file = flags.html === true || flags.html === '-' ? undefined : flags.html
      // Before the work, which may take a while.
      if (file !== undefined) writing(file, () => accessSync(dirname(resolve(file)), constants.F_OK))
      return withRepo((repo) => writePage(repo, file, flags), undefined).call(this)
    })

  program
    .command('export')
    .description('the graph, or a neighbourhood in it')
    .addOption(
      new Option('--format <format>', 'the format to write')
        .choices(['json', 'mermaid', 'dot', 'gexf'])
        .default('json'),
    )
    .option(
      '--around <symbol>',
      'only what is near this symbol, file or folder; may be repeated',
      (item, items: string[] = []) => [...items, item],
    )
    .addOption(countFlag('--depth', 'with --around: how many edges away (default: 1)', 2))
    .addOption(
      new Option('--direction <way>', 'with --around: out is what it uses, in what uses it (default: both)').choices([
        'in',
        'out',
        'both',
      ]),
    )
    .option('--edge-kinds <kinds>', 'only these, such as invokes,dispatches', (text) => text.split(','))
    .addOption(new Option('--level <level>', 'what a node is (default: symbol)').choices(['symbol', 'file']))
    .addOption(
      new Option('--schema', 'print the JSON Schema of the json format instead').conflicts(['format', 'around']),
    )
    .action(async function (this: Command) {
      const flags = flagsOf<ExportFlags>(this)
      requireWith('around', ['depth', 'direction'], flags)
      if (flags.json && flags.format !== 'json')
        throw new CodemapError(
          'invalid-argument',
          `--format ${flags.format} and --json are two formats; pass one of them`,
        )
      if (flags.schema) console.log(JSON.stringify((await import('@codemap/graph')).exportSchema, undefined, 2))
      else await withRepo((repo, _, common) => writeGraph(repo, flags, common), undefined).call(this)
    })
}

function requireWith<Given>(needed: keyof Given & string, others: (keyof Given & string)[], flags: Given): void {
  const stray = others.find((name) => flags[name] !== undefined)
  if (stray && flags[needed] === undefined)
    throw new CodemapError('invalid-argument', `--${stray} does nothing without --${needed}; pass both or neither`)
}

async function writePage(repo: Repo, file: string | undefined, flags: ReportFlags): Promise<undefined> {
  const { buildHtmlReport } = await import('@codemap/report')
  const page = await buildHtmlReport(repo, flags)
  if (file === undefined) await printAndWait(page)
  else writing(file, () => writeFileSync(file, page))
}

function writing(file: string, step: () => void): void {
  try {
    step()
  } catch (cause) {
    const message = `cannot write ${resolve(file)} (${(cause as NodeJS.ErrnoException).code})`
    throw new CodemapError('invalid-argument', `${message}; pass --html a file in a folder that you can write to`, {
      cause,
    })
  }
}

async function writeGraph(repo: Repo, flags: ExportFlags, common: Flags): Promise<undefined> {
  const { serializeGraph, subgraph } = await import('@codemap/graph')
  const around = flags.around?.map((item) => fromRoot(repo, item, common))
  let graph = subgraph(repo.graph, { ...flags, around })
  if (graph === repo.graph) {
    // What is written cannot be taken back. A status reads all of the index first, and repairs it if it is damaged.
    await repo.status()
    graph = repo.graph
  }
  let characters = 0
  try {
    for (const chunk of serializeGraph(graph, flags.format)) {
      characters += chunk.length
      await printAndWait(chunk)
    }
  } catch (cause) {
    // Under its own code, the error would be answered by writing everything again.
    if (characters === 0 || (cause as CodemapError)?.code !== 'index-damaged') throw cause
    await repo.refresh()
    throw new CodemapError(
      'invalid-export',
      'the index was damaged during the export, and is now repaired; export again',
      { cause },
    )
  }
  if (flags.format === 'mermaid') warnOfSize(graph, characters)
}

function warnOfSize(graph: CodeGraph, characters: number): void {
  let arrows = 0
  for (const { kind } of graph.edges()) if (kind !== 'contains') arrows++
  if (arrows <= MERMAID_LIMITS.edges && characters <= MERMAID_LIMITS.characters) return
  warn(
    `${count(arrows, 'arrow')} in ${characters} characters is more than Mermaid draws by default; ` +
      'pass --around, --edge-kinds or --level file',
  )
}
