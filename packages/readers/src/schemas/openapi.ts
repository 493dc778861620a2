import { type Entry, findValue, type Value } from '../data/tree.js'
import type { Findings } from '../findings.js'
import { localTarget, noteValue } from '../references.js'

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/

export function isOpenApi(root: Value): boolean {
  return /^\d/.test((findValue(root, 'openapi') ?? findValue(root, 'swagger'))?.text ?? '')
}

/** Outlines the operations of an OpenAPI or Swagger document, and its schemas with their properties. */
export function outlineOpenApi(findings: Findings, root: Value): void {
  const add = ({ key, at, start, value }: Entry, kind: string, signature: string, name = key) => {
    const doc = (findValue(value, 'summary') ?? findValue(value, 'description'))?.text
    findings.symbol({ name, kind, at, start, end: value.end, signature, doc })
  }
  const addProperties = (schema: Value) => {
    for (const property of findValue(schema, 'properties')?.entries ?? []) {
      const type = describeType(property.value)
      add(property, 'property', type ? `${property.key}: ${type}` : property.key)
      addProperties(property.value)
    }
    for (const part of findValue(schema, 'allOf')?.items ?? []) addProperties(part)
  }

  for (const path of findValue(root, 'paths')?.entries ?? [])
    for (const operation of path.value.entries ?? []) {
      if (!METHOD.test(operation.key)) continue
      const name = `${operation.key.toUpperCase()} ${path.key.slice(0, 300)}`
      const id = findValue(operation.value, 'operationId')
      add(operation, 'operation', id?.text ? `${name} ${id.text}` : name, name)
      if (id?.text) noteValue(findings, id.text, id.at ?? id.start)
    }
  const schemas = findValue(findValue(root, 'components'), 'schemas') ?? findValue(root, 'definitions')
  for (const schema of schemas?.entries ?? []) {
    add(schema, 'schema', `schema ${schema.key}`)
    addProperties(schema.value)
  }
  noteOtherFiles(findings, root)
}

function describeType(schema: Value | undefined): string | undefined {
  if (!schema) return undefined
  const items = describeType(findValue(schema, 'items'))
  if (items) return `${items}[]`
  const named = findValue(schema, '$ref')?.text?.split('/').at(-1)
  return named ?? findValue(schema, 'type')?.text ?? describeType(findValue(schema, 'allOf')?.items?.[0])
}

function noteOtherFiles(findings: Findings, { entries = [], items = [] }: Value): void {
  for (const { key, value } of entries) {
    if (key === '$ref' && value.text) findings.use('path', localTarget(value.text) ?? '', value.at ?? value.start)
    else noteOtherFiles(findings, value)
  }
  for (const item of items) noteOtherFiles(findings, item)
}
