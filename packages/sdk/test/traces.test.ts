import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { openRepo, rankSymbols } from '@codemap/sdk'
import { ROOT_CONTEXT, trace } from '@opentelemetry/api'
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { expect, test } from 'vitest'
import { makeFolder, write } from '../../../tooling/folders.js'

const FILES = {
  'queue.mjs': `import * as jobs from './jobs.mjs'

export function drain(probe, messages) {
  return probe(() => {
    for (const message of messages) Reflect.get(jobs, JSON.parse(message).job)(probe)
  })
}
`,
  'jobs.mjs': `export function mail(probe) {
  return probe(() => 1)
}

export function refund(probe) {
  return probe(() => 2)
}
`,
}

/** Runs the program with the real SDK. Each span has the place that the stack gives, as instrumentation finds it. */
async function record(root) {
  const exporter = new InMemorySpanExporter()
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] })
  const contexts = [ROOT_CONTEXT]
  const probe = (work) => {
    const [, file, line] = /(?:\(|at )([^\s(]+\.mjs):(\d+)/.exec(new Error().stack)
    const attributes = { 'code.file.path': file, 'code.line.number': Number(line) }
    const span = provider.getTracer('shop').startSpan('job', { attributes }, contexts.at(-1))
    contexts.push(trace.setSpan(ROOT_CONTEXT, span))
    work()
    contexts.pop()
    span.end()
  }
  const { drain } = await import(pathToFileURL(join(root, 'queue.mjs')).href)
  drain(probe, ['{"job":"refund"}', '{"job":"refund"}', '{"job":"refund"}'])
  await provider.forceFlush()
  return JsonTraceSerializer.serializeRequest(exporter.getFinishedSpans())
}

test('traces from the OpenTelemetry SDK add an edge that no analysis sees, and flows and ranking use it', async () => {
  const root = makeFolder(FILES)
  const file = join(makeFolder({ 'night.json': await record(makeFolder(FILES)) }), 'night.json')
  const [repo, other] = [await openRepo(root), await openRepo(root)]
  const jobs = () => rankSymbols(repo.graph).flatMap(({ node }) => (node.file === 'jobs.mjs' ? node.name : []))
  expect((await repo.explore('drain refund')).text).toContain('passed on at queue.mjs:5 (guessed)')
  expect(jobs()).toEqual(['mail', 'refund'])

  expect(await repo.addOverlay('trace', file)).toMatchObject({
    name: 'trace-night',
    counts: { spans: 4, matchedSpans: 4, added: 1 },
    replaced: false,
  })
  expect(repo.graph.edgesFrom('queue.mjs#drain', ['dispatches'])).toMatchObject([
    { to: 'jobs.mjs#refund', provenance: 'trace', observed: 3, weight: 2 },
  ])
  expect(jobs()).toEqual(['refund', 'mail'])
  write(root, { 'jobs.mjs': `// Jobs.\n${FILES['jobs.mjs']}` })
  for (const each of [repo, other])
    expect((await each.explore('drain refund')).text).toContain(
      '2. refund (jobs.mjs:6), seen to run under 1 in a trace',
    )

  await repo.removeOverlay('trace-night')
  expect(repo.graph.edgesFrom('queue.mjs#drain', ['dispatches'])).toEqual([])
  expect(await other.overlays()).toEqual([])
  await Promise.all([repo.close(), other.close()])
})
