import type { Reading } from '@codemap/core'
import type { DefinitionNode, GraphQLError, Location, NameNode, StringValueNode } from 'graphql'
import { parse } from 'graphql/language/parser.js'
import { damaged, Findings, type TextFile } from '../findings.js'

interface Declaration {
  name: NameNode
  loc?: Location
  description?: StringValueNode
}

/** Reads a GraphQL schema, or operations and fragments. The fields of the root types are `rpc` keys, as `Query.beds`. */
export function readGraphql({ text }: TextFile): Reading {
  const findings = new Findings(text)
  /** The signature runs from after the description up to `shown`. */
  const add = ({ name, loc, description }: Declaration, kind: string, shown = loc?.end) => {
    if (!loc || !name.loc) return
    const start = description?.loc?.endToken.next?.start ?? loc.start
    const signature = findings.excerpt(start, shown ?? loc.end).replace(/"""[\s\S]*?(?:"""|$)|#.*/g, '')
    findings.symbol({
      name: name.value,
      kind,
      at: name.loc.start,
      start,
      end: loc.end,
      signature,
      doc: description?.value,
    })
  }

  for (const definition of parseDefinitions(text)) {
    if ('operation' in definition) {
      const { name, operation, selectionSet } = definition
      if (name) add({ ...definition, name }, operation, selectionSet.loc?.start)
      const root = operation[0].toUpperCase() + operation.slice(1)
      for (const field of selectionSet.selections)
        if (field.kind === 'Field') findings.use('rpc', `${root}.${field.name.value}`, field.name.loc?.start ?? 0)
    } else if ('selectionSet' in definition) add(definition, 'fragment', definition.selectionSet.loc?.start)
    else if ('name' in definition) {
      const members =
        ('fields' in definition ? definition.fields : 'values' in definition ? definition.values : []) ?? []
      const kind = /^(?:Input|Interface|Union|Enum|Scalar|Directive)/.exec(definition.kind)?.[0].toLowerCase() ?? 'type'
      let brace = members[0]?.loc?.startToken.prev
      while (brace?.kind === 'Comment') brace = brace.prev
      add(definition, kind, brace?.start)
      for (const member of members) {
        add(member, kind === 'enum' ? 'value' : 'field')
        if (/^(?:Query|Mutation|Subscription)$/.test(definition.name.value))
          findings.define('rpc', `${definition.name.value}.${member.name.value}`, member.name.loc?.start ?? 0)
      }
    }
  }
  for (const { 0: written, 1: path, index } of text.matchAll(/^# ?import [^"'\n]{0,200}["']([^"'\n]{1,300})/gm))
    findings.use('path', path, index + written.length - path.length)
  return findings.reading({ format: 'graphql' })
}

function parseDefinitions(text: string): readonly DefinitionNode[] {
  if (!/^[ \t]*[^\s#]/m.test(text)) return []
  try {
    return parse(text, { allowLegacyFragmentVariables: true }).definitions
  } catch (error) {
    const { message, locations } = error as GraphQLError
    const cause = locations
      ? message.replace('Syntax Error: ', '').replace(/\.$/, '').slice(0, 100)
      : 'it is nested too deep'
    throw damaged(`Not valid GraphQL: ${cause}`, Math.min(locations?.[0].line ?? 1, text.trimEnd().split('\n').length))
  }
}
