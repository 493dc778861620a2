import type { Reading } from '@codemap/core'
import type { AtRule, ChildNode, CssSyntaxError } from 'postcss'
import { parse as parseScss } from 'postcss-scss'
import { blank, damaged, Findings, type TextFile } from '../findings.js'
import { localTarget } from '../references.js'

/** Rules that are nested deeper than this are detail. */
const OUTLINE_DEPTH = 3
const DEEPEST = 50
/** Nobody writes a stylesheet whose lines are this long on average. */
const MINIFIED_LINE = 1000
const DECLARES = /^(?:mixin|function|keyframes|utility|property)$/
const GROUPS = /^(?:media|supports|container|layer|theme|font-face)$/
/** Less's calls of mixins, `.rounded(4px);`, are all that it has and SCSS lacks, but for `@{name}`. */
const LESS_CALL =
  /(?<=^[ \t]{0,40}|[{;] ?)(?:[.#][\w-]|&:extend\()[^;{}\n]{0,300}(?:\([^(){}]{0,600}\))?[ \t]{0,9}(?=;|\s{0,40}\})/gm

/** Reads the rules, mixins and variables of CSS, SCSS and Less, and the files that they load. */
export function readStylesheet({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const format = /\.(scss|less)$/i.exec(path)?.[1].toLowerCase() ?? 'css'
  if (text.length > findings.lineAt(text.length) * MINIFIED_LINE) return { format, role: 'generated' }
  const visit = (node: ChildNode, depth: number, inRule: boolean) => {
    const [start, end] = [node.source?.start?.offset ?? 0, Math.min(node.source?.end?.offset ?? 0, text.length)]
    if (node.type === 'comment' || depth > DEEPEST || end <= start) return
    const add = (name: string, kind: string, signature: string) => {
      const at =
        start + Math.max(0, findings.excerpt(start, end).indexOf(name, kind === 'mixin' && text[start] === '@' ? 6 : 0))
      if (depth < OUTLINE_DEPTH) findings.symbol({ name, kind, at, start, end, signature })
    }
    if (node.type === 'decl') {
      if (node.prop.startsWith('--') || (node.prop.startsWith('$') && !inRule))
        add(node.prop, 'variable', `${node.prop}: ${node.value}`)
      noteUrls(findings, start, end)
      return
    }
    if (node.type === 'rule') {
      const mixin = format === 'less' ? /^([.#][\w-]+) ?\(/.exec(node.selector)?.[1] : undefined
      const selector = format === 'less' ? node.selector.replaceAll('#{', '@{') : node.selector
      add(mixin ?? selector, mixin ? 'mixin' : 'rule', selector)
    } else {
      const signature = `@${node.name} ${node.params}`
      if (DECLARES.test(node.name)) add(/^[\w-]*/.exec(node.params)?.[0] ?? '', node.name, signature)
      else if (GROUPS.test(node.name) && node.nodes && !inRule) add(signature.trim(), 'rule', signature)
      else if (node.name.includes(':') && !inRule) add(`@${node.name.split(':', 1)[0]}`, 'variable', signature)
      else noteImports(findings, node, start, end)
      if (node.name.endsWith('keyframes')) return
    }
    for (const child of node.nodes ?? [])
      visit(child, depth + 1, inRule || node.type === 'rule' || DECLARES.test(node.name))
  }

  let nodes: ChildNode[]
  try {
    const source = format === 'less' ? text.replaceAll('@{', '#{').replace(LESS_CALL, (call) => blank(call)) : text
    // A comment may name a source map, which must not be looked for on the disk.
    nodes = parseScss(source, { map: { prev: false } }).nodes
  } catch (error) {
    if (format === 'less' || /\{\{|\{%|<%/.test(text)) return { format }
    const { reason = 'it is nested too deep', input } = error as CssSyntaxError
    throw damaged(
      `Not valid ${format.toUpperCase()}: ${reason.slice(0, 60).toLowerCase()}`,
      findings.lineAt(input?.offset ?? 0),
    )
  }
  for (const node of nodes) visit(node, 0, false)
  return findings.reading({ format })
}

function noteImports(findings: Findings, { name }: AtRule, start: number, end: number): void {
  if (!/^(?:import|use|forward|reference|config)$/.test(name)) return
  const strings = [...findings.text.slice(start, end).matchAll(/["']([^"'\n]*)["']/g)]
  // Only `@import` takes a list. Further strings of `@use` are the values of its variables.
  for (const { 1: url, index } of name === 'import' ? strings : strings.slice(0, 1))
    noteFile(findings, url, start + index + 1)
  if (strings.length === 0) noteUrls(findings, start, end)
}

function noteUrls(findings: Findings, start: number, end: number): void {
  for (const { 0: written, 1: url, index } of findings.text.slice(start, end).matchAll(/\burl\( ?["']?([^"'()\s]+)/g))
    noteFile(findings, url, start + index + written.length - url.length)
}

function noteFile(findings: Findings, url: string, at: number): void {
  if (!/[${]|^@\w+$/.test(url)) findings.use('path', localTarget(url) ?? '', at)
}
