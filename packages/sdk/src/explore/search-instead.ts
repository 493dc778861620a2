/** A query that is a string, a key or a name with no symbol has no flow. It is answered by the lines that spell it. */
import type { ExplorePlan } from '@codemap/core'
import type { Section } from '@codemap/disclose/internal'
import type { Search, SearchOptions } from '../search/search.js'
import type { Snapshot } from '../snapshot.js'

const QUOTED = /^(["'`])([^"'`]+)\1$/
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u
const QUESTION = /\?$|^(how|what|when|where|which|who|why|does|is|find|explain)\s/i
const LONGEST = 300
/** Such as `PostgreSQL`, which is written in many places that explain nothing. */
const PRODUCT = /^\p{Lu}\p{Ll}+\p{Lu}+$/u
const [MOST_NAMES, MOST_LINES] = [3, 6]

/** The search that stands for the whole answer, if the query is such a text and some file has it. */
export async function searchInstead(
  snapshot: Snapshot,
  query: string,
  { task, highlights }: ExplorePlan,
  options: SearchOptions,
): Promise<Search | undefined> {
  const [, , quoted] = QUOTED.exec(query.trim()) ?? []
  const text = quoted ?? query.trim()
  const isPhrase = /\s/.test(text)
  const isNamed = highlights.some(({ role }) => role === 'named')
  if (task === 'change' || text.trim() === '' || text.length > LONGEST || /[\r\n]/.test(text)) return undefined
  if (isNamed && !(isPhrase && quoted)) return undefined
  if (!quoted && (QUESTION.test(text) || (PLAIN_WORD.test(text) && highlights.length > 0))) return undefined
  const { search } = await import('../search/search.js')
  const found = await search(snapshot, text, [''], options)
  const isLiteral = quoted !== undefined || !isPhrase || isMessage(snapshot, text, found)
  return isLiteral && found.total > 0 ? found : undefined
}

/** For each name that has no symbol, in a query that has more, the first lines that spell it. */
export async function spellingSections(snapshot: Snapshot, names: string[]): Promise<Map<string, Section>> {
  const sections = new Map<string, Section>()
  for (const name of names.filter((each) => each.length <= LONGEST && !PRODUCT.test(each)).slice(0, MOST_NAMES)) {
    const { search } = await import('../search/search.js')
    const { matches, total } = await search(snapshot, name, [''], { limit: MOST_LINES })
    const lines = matches.map(({ file, line, text }) => `${file}:${line} ${text}`)
    if (total > lines.length) lines.push(`… ${total - lines.length} more; search ${name} lists them`)
    if (total > 0) sections.set(name, { title: `${name} is no symbol, but is written at`, lines })
  }
  return sections
}

/** Words that a comment or a document happens to have are still a question. Those of a string or a catalogue are not. */
function isMessage({ graph }: Snapshot, text: string, { matches }: Search): boolean {
  const isLong = text.split(/\s+/).length > 2 || /^\p{Lu}/u.test(text)
  return (
    isLong &&
    matches.some(({ file, text: line }) => {
      const { role, format } = graph.node(file) ?? {}
      const isProse = format === 'markdown' || format === 'text' || /^(\/\/|\/?\*|#|""")/.test(line)
      return role === 'source' && !isProse && (format !== undefined || /["'`]/.test(line))
    })
  )
}
