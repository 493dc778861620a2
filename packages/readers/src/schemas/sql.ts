import type { Reading } from '@codemap/core'
import { DUMP } from '../data/document.js'
import { Findings, type TextFile } from '../findings.js'
import { either, is, lexer, pairBrackets, splitList, type Token, wordSet } from '../tokens.js'
import { findDefinitions, SQL_COMMENT, sqlStrings } from './sql-statements.js'

const KINDS = wordSet('table view index function procedure proc trigger sequence type domain schema policy package')
/** `CREATE OR REPLACE ALGORITHM = MERGE DEFINER = a@b SQL SECURITY INVOKER VIEW` has this many words before its kind. */
const MOST_MODIFIERS = 16
const CONSTRAINTS = wordSet('constraint primary foreign unique check exclude like fulltext spatial period partition')
const TYPE =
  /^(?:\w*(?:char|int|text|binary|blob)\w*|decimal|numeric|number|float|enum|bit|timestamp|datetime|string)$/i
const ACTIONS = wordSet('add rename change')

/** Reads what SQL creates and adds, in any dialect. A statement that it does not know is passed over. */
export function readSql({ text }: TextFile): Reading {
  const findings = new Findings(text)
  const tokenize = lexer({
    comment: SQL_COMMENT,
    string: either(sqlStrings(text), /\[[A-Za-z_][\w ]{0,127}\]/),
    name: /[A-Za-z_\u00c0-\uffff][\w$\u00c0-\uffff]*/,
  })
  const { definitions, insertedLength } = findDefinitions(text)
  for (const { start, end } of definitions) new Definition(findings, tokenize(text.slice(start, end), start)).read()
  const isDump = text.length > DUMP.length && insertedLength > text.length * DUMP.share
  return findings.reading(isDump ? { format: 'sql', role: 'generated' } : { format: 'sql' })
}

/** One `CREATE` or `ALTER` statement. */
class Definition {
  private readonly partners: Int32Array

  constructor(
    private readonly findings: Findings,
    private readonly tokens: Token[],
  ) {
    this.partners = pairBrackets(tokens)
  }

  read(): void {
    const { tokens } = this
    const kindAt = tokens.slice(0, MOST_MODIFIERS).findIndex((_, index) => KINDS.has(this.word(index)))
    if (kindAt < 0) return
    const kind = this.word(kindAt) === 'proc' ? 'procedure' : this.word(kindAt)
    let name = this.skip(kindAt + 1, 'concurrently', 'if', 'not', 'exists', 'only', 'body')
    if (kind === 'index' && this.word(name) === 'on') return
    while (is(tokens[name + 1], '.')) name += 2
    if (!this.isName(name)) return
    const last = tokens.length - 1
    const listed = is(tokens[name + 1], '(') && this.partners[name + 1] > name

    if (this.word(0) === 'alter') {
      if (kind === 'table') this.readAlteration(name)
    } else if (kind === 'table') {
      this.add(kind, name, 0, last, name)
      if (listed) for (const [from, to] of this.split(name + 2, this.partners[name + 1])) this.readMember(from, to)
    } else {
      const whole = kind === 'index' || kind === 'type' || kind === 'domain'
      const on = kind === 'trigger' ? tokens.findIndex((_, index) => this.word(index) === 'on') : -1
      this.add(
        kind,
        name,
        0,
        last,
        whole ? last : listed ? this.partners[name + 1] : Math.min(Math.max(name, on + 1), last),
      )
    }
  }

  /** The table has a symbol only if the statement gives it a column, an index or a new name. */
  private readAlteration(table: number): void {
    let found = false
    let adding = false
    for (const [from, to] of this.split(table + 1, this.tokens.length)) {
      const action = this.word(from)
      let at = this.skip(from + 1, 'column', 'if', 'not', 'exists')
      // SQL Server writes `ADD a INT, b INT`.
      if (
        adding &&
        !ACTIONS.has(action) &&
        !/^(?:drop|alter|modify|algorithm|lock|set|owner|enable|disable|validate)$/.test(action)
      )
        at = from
      else if (!ACTIONS.has(action)) continue
      adding ||= action === 'add'
      if (action === 'rename') {
        if (/^(?:to|as)$/.test(this.word(at)) && this.isName(at + 1))
          this.add('table', at + 1, 0, this.tokens.length - 1, at + 1)
        else if (this.word(at + 1) === 'to' && this.isName(at + 2))
          found = this.add('column', at + 2, from, to - 1, at + 2)
      } else if (is(this.tokens[at], '(')) {
        for (const [first, after] of this.split(at + 1, this.partners[at]))
          found = this.readMember(first, after) || found
      } else found = this.readMember(action === 'change' ? at + 1 : at, to) || found
    }
    if (found) this.add('table', table, 0, this.tokens.length - 1, table)
  }

  /** A column or a named index among those of a table. */
  private readMember(from: number, to: number): boolean {
    if (from >= to || !this.isName(from)) return false
    const key = this.skip(from, 'unique', 'fulltext', 'spatial')
    if (/^(?:key|index)$/.test(this.word(key))) {
      if (is(this.tokens[key + 1], '(')) return false
      // `key` may be a column too, and then a type follows it.
      if (key + 2 < to && is(this.tokens[key + 2], '(') && !TYPE.test(this.word(key + 1).slice(0, 40)))
        return this.add('index', key + 1, from, to - 1, to - 1)
    }
    const word = this.word(from)
    const isColumn = !CONSTRAINTS.has(word) || (word === 'period' && this.word(from + 1) !== 'for')
    return isColumn && this.add('column', from, from, to - 1, to - 1)
  }

  private add(kind: string, name: number, first: number, last: number, lastShown: number): true {
    const { text, at } = this.tokens[name]
    const { start } = this.tokens[first]
    const signature = this.findings.excerpt(start, this.tokens[lastShown].end)
    this.findings.symbol({ name: text.replace(/\]$/, ''), kind, at, start, end: this.tokens[last].end, signature })
    return true
  }

  private word(index: number): string {
    return this.tokens[index]?.kind === 'name' ? this.tokens[index].text.toLowerCase() : ''
  }

  private isName(index: number): boolean {
    return this.tokens[index]?.kind === 'name' || this.tokens[index]?.kind === 'string'
  }

  private skip(from: number, ...words: string[]): number {
    return words.reduce((index, word) => (this.word(index) === word ? index + 1 : index), from)
  }

  private split(from: number, to: number): [number, number][] {
    return splitList(this.tokens, this.partners, from, to)
  }
}
