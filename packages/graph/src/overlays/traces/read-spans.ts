/** Reads OTLP JSON and Jaeger JSON, as one document or as JSON Lines. */
import { CodemapError } from '@codemap/core'
import { isObject } from '../overlay.js'

export interface TraceSpan {
  /** With its trace's id, in lower case. So is `parent`. */
  id: string
  parent?: string
  name: string
  attributes: Map<string, string>
}

type Fields = Record<string, unknown>

export function readSpans(text: string): { format: string; spans: TraceSpan[] } {
  const formats = new Set<string>()
  const spans = documentsIn(text)
    .map(unwrapped)
    .flatMap((document) => {
      const {
        resourceSpans,
        batches = resourceSpans,
        data,
        spans: own,
      } = isObject(document) ? document : ({} as Fields)
      if (batches === undefined && data === undefined && own === undefined)
        refuse('the file has neither "resourceSpans" nor "data"; export the traces as OTLP JSON or Jaeger JSON')
      formats.add(batches === undefined ? 'jaeger' : 'otlp')
      if (batches === undefined)
        return listOf(data ?? [document], 'data').flatMap((trace) => listOf(trace.spans, 'spans').map(jaegerSpan))
      return listOf(batches, 'resourceSpans')
        .flatMap((resource) => listOf(resource.scopeSpans ?? resource.instrumentationLibrarySpans, 'scopeSpans'))
        .flatMap((scope) => listOf(scope.spans, 'spans').map(otlpSpan))
    })
  if (spans.length === 0) refuse('the file has no spans; check that the exporter was flushed')
  return { format: [...formats].sort().join(' and '), spans }
}

/** Jaeger's HTTP API sends each batch of OTLP as `{"result": …}`. */
function unwrapped(document: unknown): unknown {
  return isObject(document) && isObject(document.result) ? document.result : document
}

function documentsIn(text: string): unknown[] {
  const body = text.replace(/^\ufeff/, '').trim()
  if (body === '') refuse('the file is empty; check that the exporter was flushed')
  if (!/^[[{]/.test(body)) refuse('the file is not JSON; export the traces as OTLP JSON or Jaeger JSON')
  const whole = parse(body)
  if (whole !== undefined) return [whole].flat()
  const lines = body.split(/\r\n?|\n/)
  if (parse(lines[0]) === undefined) refuse('the JSON is damaged or cut short; export the traces again')
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return []
    return [parse(line) ?? refuse(`line ${index + 1} is damaged or cut short; remove it, or export the traces again`)]
  })
}

function otlpSpan({ traceId, spanId, parentSpanId, name, attributes }: Fields): TraceSpan {
  const pairs = listOf(attributes, 'attributes').map(({ key, value }) => [
    key,
    isObject(value) ? (value.stringValue ?? value.intValue ?? value.doubleValue) : value,
  ])
  return spanOf(traceId, spanId, parentSpanId, name, pairs)
}

function jaegerSpan({ traceID, spanID, references, parentSpanID, operationName, tags }: Fields): TraceSpan {
  const parent = listOf(references, 'references').find(({ refType }) => refType === 'CHILD_OF')
  const pairs = listOf(tags, 'tags').map(({ key, value }) => [key, value])
  return spanOf(traceID, spanID, parent?.spanID ?? parentSpanID, operationName, pairs)
}

function spanOf(trace: unknown, own: unknown, parent: unknown, name: unknown, pairs: unknown[][]): TraceSpan {
  if (typeof trace !== 'string' || typeof own !== 'string' || own === '')
    refuse('a span has no id, or no trace id; export the traces again')
  // Jaeger may leave out the zeros that an id starts with.
  const idOf = (span: string): string => [trace, span].map((id) => id.toLowerCase().replace(/^0+/, '')).join(' ')
  const attributes = new Map<string, string>()
  for (const [key, value] of pairs)
    if (typeof key === 'string' && (typeof value === 'string' || typeof value === 'number'))
      attributes.set(key, `${value}`)
  return {
    id: idOf(own),
    ...(typeof parent === 'string' && parent !== '' && { parent: idOf(parent) }),
    name: typeof name === 'string' ? name : '',
    attributes,
  }
}

/** Both formats leave out a list that is empty. */
function listOf(value: unknown, name: string): Fields[] {
  if (value === undefined || value === null) return []
  if (Array.isArray(value) && value.every(isObject)) return value
  return refuse(`"${name}" is not a list of objects; export the traces as OTLP JSON or Jaeger JSON`)
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function refuse(message: string): never {
  throw new CodemapError('invalid-overlay', message)
}
