import type { Reading } from '@codemap/core'
import { blank, Findings, type Part, splitLines, type TextFile } from '../findings.js'
import { localTarget } from '../references.js'

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})(.*)/
const HEADING = /^( {0,3}(#{1,6})[ \t]+)(.*)/
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/
/** The start of a list item, quotation, table, tag or indented code, none of which can be underlined. */
const NOT_A_TITLE = /^(?:\s*(?:[-*+>|<=]|\d+[.)])| {4}|\t)/
const LINKS = [
  /\]\([ \t]{0,9}(?:<([^<>\n]{1,300})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,300})(?=[ )]))/dg,
  /^ {0,3}\[[^\]^]{1,200}\]:[ \t]*<?([^\s>]+)>?(?:[ \t]*$|[ \t]+["'(])/dg,
  /\s(?:src|href)=["']([^"'{]{1,300})["']/dg,
  /^import\s[^'"]{0,300}['"](\.[^'"]{1,300})['"]/dg,
]

/** Reads Markdown and MDX: each heading with its section, and the links to other files. */
export function readMarkdown({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const sections: { level: number; part: Part }[] = []
  let lastEnd = 0
  const closeSections = (level: number, end: number) => {
    for (let last = sections.at(-1); last && last.level >= level; last = sections.at(-1)) {
      last.part.end = end
      sections.pop()
    }
  }
  const openSection = (level: number, title: string, at: number, start: number, endBefore: number) => {
    closeSections(level, endBefore)
    const name = plainTitle(title)
    const signature = `${'#'.repeat(level)} ${name}`
    sections.push({ level, part: findings.symbol({ name, kind: 'heading', at, start, end: at, signature }) })
  }

  let fence: string | undefined
  let inComment = false
  let paragraph: { line: string; start: number; endBefore: number; isTitle: boolean } | undefined
  const bodyStart = /^(---|\+\+\+)\n(?=[\w#"'])[\s\S]*?\n\1(?:\n|$)/.exec(text)?.[0].length ?? 0
  for (const [written, start] of splitLines(text)) {
    if (start < bodyStart) continue
    const previous = paragraph
    paragraph = undefined
    if (!written.trim()) continue
    const endBefore = lastEnd
    lastEnd = start + written.length

    const [, marks, info] = (inComment ? undefined : FENCE.exec(written)) ?? []
    if (fence) {
      if (marks?.startsWith(fence) && !info.trim()) fence = undefined
      continue
    }
    if (marks && !info.includes('`')) {
      fence = marks
      continue
    }
    let line = written.includes('`')
      ? written.replace(/``[^`]{1,300}``|`[^`]{1,300}`/g, (code) => blank(code, '_'))
      : written
    if (inComment || line.includes('<!--')) [line, inComment] = blankComments(line, inComment)

    const heading = HEADING.exec(line)
    if (heading)
      openSection(heading[2].length, written.slice(heading[1].length), start + heading[1].length, start, endBefore)
    else if (previous?.isTitle && UNDERLINE.test(line))
      openSection(line.includes('=') ? 1 : 2, previous.line, previous.start, previous.start, previous.endBefore)
    else if (line.trim()) paragraph = { line: written, start, endBefore, isTitle: !previous && !NOT_A_TITLE.test(line) }
    noteLinks(findings, line, start)
  }
  closeSections(1, lastEnd)
  return findings.reading({ format: /\.mdx$/i.test(path) ? 'mdx' : 'markdown' })
}

/** Gives the line without its comments, and whether the last of them goes on. */
function blankComments(line: string, startsInside: boolean): [string, boolean] {
  const opening = startsInside ? '<!--' : ''
  let goesOn = false
  const rest = (opening + line).replace(/<!--.*?(-->|$)/gs, (comment, closing) => {
    goesOn = !closing
    return blank(comment)
  })
  return [rest.slice(opening.length), goesOn]
}

function plainTitle(title: string): string {
  const plain = title
    .slice(0, 400)
    .replace(
      /!\[[^[\]]*\]\([^()]*\)|<!--.*?-->|<\/?(?:a|img|span|sup|br|small|b|i|em|strong|code)\b[^<>]*>|\{[#:][^{}]*\}/g,
      '',
    )
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/`|\*\*/g, '')
  return plain.trim().replace(/ #+$/, '')
}

function noteLinks(findings: Findings, line: string, start: number): void {
  if (!/\]\(|\]:|=["']|^import/.test(line)) return
  for (const pattern of LINKS)
    for (const match of line.matchAll(pattern)) {
      const group = match[1] ? 1 : 2
      const target = localTarget(match[group])
      if (target && !/[{}]/.test(target))
        findings.use('path', target.replaceAll('%20', ' '), start + (match.indices?.[group]?.[0] ?? 0))
    }
}
