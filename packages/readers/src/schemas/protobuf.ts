import type { Reading } from '@codemap/core'
import { DEEPEST } from '../data/tree.js'
import { Findings, type TextFile } from '../findings.js'
import { is, lexer, SLASH_COMMENT, wordSet } from '../tokens.js'
import { findCommentAbove, pairBraces } from './blocks.js'

const tokenize = lexer({ comment: SLASH_COMMENT, name: /[A-Za-z_][\w.]*/ })
const CONTAINERS = wordSet('message enum service oneof extend')
const VERBS = /^\.?(get|post|put|patch|delete)$/
const PASSED_OVER = wordSet('syntax edition package option reserved extensions')

export function readProtobuf({ text }: TextFile): Reading {
  const findings = new Findings(text)
  const tokens = tokenize(text)
  const partners = pairBraces(findings, tokens)
  /** A statement runs from `first` through `last`, and its signature up to `shown`. */
  const add = (kind: string, name: number, first: number, last: number, shown: number) => {
    const [{ start }, { at }] = [tokens[first], tokens[name]]
    const signature = findings.excerpt(start, tokens[shown].end)
    const doc = findCommentAbove(findings, start)
    findings.symbol({ name: tokens[name].text, kind, at, start, end: tokens[last].end, signature, doc })
  }

  const readBody = (from: number, to: number, around: { kind: string; name: string }, depth: number) => {
    if (depth > DEEPEST) throw findings.damage(`Messages are nested more than ${DEEPEST} deep`, tokens[from].start)
    for (let first = from; first < to; ) {
      let stop = first
      let equals = -1
      for (
        ;
        stop < to - 1 && !is(tokens[stop], ';') && !is(tokens[stop], '{');
        stop = Math.max(stop, partners[stop]) + 1
      )
        if (equals < 0 && is(tokens[stop], '=')) equals = stop
      stop = Math.min(stop, to - 1)
      const last = Math.max(stop, partners[stop])
      const [word, second] = [tokens[first].text, tokens[first + 1]]
      if (CONTAINERS.has(word) && stop === first + 2 && is(tokens[stop], '{')) {
        add(word, first + 1, first, last, first + 1)
        readBody(stop + 1, last, { kind: word, name: second.text }, depth + 1)
      } else if (word === 'rpc' && around.kind === 'service' && stop > first + 1) {
        add('rpc', first + 1, first, last, stop - 1)
        findings.define('rpc', `${around.name.slice(0, 200)}.${second.text}`, second.at)
        // The paths at which a gateway serves it, as in `option (google.api.http) = { get: "/v1/beds" }`.
        for (let at = stop + 1; at + 2 < last; at++) {
          const path = tokens[at + 2]
          if (VERBS.test(tokens[at].text) && path.kind === 'string' && path.text.startsWith('/'))
            findings.define('route', `${tokens[at].text.replace('.', '').toUpperCase()} ${path.text}`, second.at)
        }
      } else if (word === 'import' && depth === 0 && tokens[stop - 1]?.kind === 'string')
        findings.use('path', tokens[stop - 1].text, tokens[stop - 1].at)
      else if (equals > first && depth > 0 && !PASSED_OVER.has(word))
        add(
          around.kind === 'enum' ? 'value' : 'field',
          equals - 1,
          first,
          last,
          is(tokens[equals + 1], '-') ? Math.min(equals + 2, last) : equals + 1,
        )
      first = last + 1
    }
  }
  readBody(0, tokens.length, { kind: 'file', name: '' }, 0)
  return findings.reading({ format: 'protobuf' })
}
