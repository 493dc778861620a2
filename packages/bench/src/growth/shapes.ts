/** Generated repositories, each of a shape on which a plain algorithm takes quadratic time. */
import { findAffectedTests, findImpact, type Repo, type SourceFile } from '@codemap/sdk'

export interface Shape {
  /** The smaller of the two sizes. It is chosen to take a few tenths of a second. */
  size: number
  files(size: number): SourceFile[]
  /** Asks what is slow on this shape, and gives a count that is at least `size` if the code was understood. */
  ask(repo: Repo): number
}

const edgesOf = (kind: string) => (repo: Repo) => [...repo.graph.edges([kind])].length

export const SHAPES: Record<string, Shape> = {
  implementers: {
    size: 400,
    files: (size) => [
      { path: 'job.ts', text: 'export interface Job { run(): void }\n' },
      ...times(size, (at) => ({
        path: `job${at}.ts`,
        text: `import { Job } from './job'\nexport class Job${at} implements Job { run() {} }\nexport function start${at}(job: Job) { job.run() }\n`,
      })),
    ],
    ask({ graph }) {
      findAffectedTests(graph, 'job.ts#Job.run')
      return findImpact(graph, 'job.ts#Job.run').affected.length
    },
  },
  barrel: {
    size: 500,
    files: (size) => [
      { path: 'parts/index.ts', text: lines(size, (at) => `export * from './part${at}'`) },
      ...times(size, (at) => ({ path: `parts/part${at}.ts`, text: `export function part${at}() {}\n` })),
      ...times(size, (at) => ({ path: `user${at}.ts`, text: `import { part${at} } from './parts'\npart${at}()\n` })),
    ],
    ask: edgesOf('invokes'),
  },
  'class-chain': {
    size: 500,
    files: (size) => [
      {
        path: 'chain.ts',
        text: `export class Link0 { run() {} }\n${lines(size, (at) => `export class Link${at + 1} extends Link${at} { run() { this.own${at}() } own${at}() {} }`)}`,
      },
    ],
    ask({ graph }) {
      findAffectedTests(graph, 'chain.ts')
      return findImpact(graph, 'chain.ts').affected.length + [...graph.edges(['overrides'])].length
    },
  },
  reassignments: {
    size: 4000,
    files: (size) => [
      {
        path: 'steps.py',
        text: `class Step:\n    def next(self) -> "Step": ...\n\ndef walk():\n    step = Step()\n${lines(size, () => '    step = step.next()')}`,
      },
    ],
    ask: ({ graph }) => graph.edgesTo('steps.py#Step.next', ['invokes'])[0]?.sites.length ?? 0,
  },
  'go-interfaces': {
    size: 400,
    files: (size) => [
      { path: 'go.mod', text: 'module example.com/shop\n' },
      ...times(size, (at) => ({
        path: `store${at}.go`,
        text: `package shop\ntype Store${at} interface {\n\tClose() error\n\tGet${at}() int\n}\ntype Disk${at} struct{}\nfunc (d Disk${at}) Close() error { return nil }\nfunc (d Disk${at}) Get${at}() int { return 0 }\n`,
      })),
    ],
    ask: edgesOf('inherits'),
  },
  'blank-lines': {
    size: 200_000,
    files: (size) => [{ path: 'blank.rb', text: `def first; end\n${'\n'.repeat(size)}def last; end\n` }],
    ask: ({ graph }) => graph.symbolsIn('blank.rb').at(-1)?.line ?? 0,
  },
}

function times<Item>(count: number, make: (at: number) => Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at))
}

function lines(count: number, make: (at: number) => string): string {
  return `${times(count, make).join('\n')}\n`
}
