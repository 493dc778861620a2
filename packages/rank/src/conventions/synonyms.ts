/** Words that people and code use for one another. */
import { termsOfText } from '@codemap/core/internal'

const GROUPS = [
  'create add new insert make post',
  'delete remove destroy purge prune',
  'save store persist submit write',
  'update edit change modify',
  'check validate verify',
  'send dispatch publish emit deliver',
  'load fetch read',
  'find search lookup query',
  'run execute perform',
  'start begin launch',
  'stop cancel abort',
  'parse decode deserialize',
  'encode serialize',
  'draw render paint',
  'picture photo image',
  'email mail smtp',
  'alert warning notify notification',
  'login signin authenticate auth',
  'database db sql',
  'setting config configuration preference',
  'version revision',
  'job task',
  'error exception failure',
  'link url',
  'free available',
  'logout signout',
  'download export',
  'upload import',
  'schedule cron periodic',
  'socket websocket sse stream broadcast',
  'sanitize clean escape',
  'undo revert restore',
  'permission authorize access',
  'user account',
  'smaller resize thumbnail shrink minify',
].map(termsOfText)

/** Questions are mostly passive, and code is not. */
const PARTICIPLES: Record<string, string> = {
  built: 'build',
  caught: 'catch',
  chosen: 'choose',
  drawn: 'draw',
  found: 'find',
  hidden: 'hide',
  kept: 'keep',
  made: 'make',
  ran: 'run',
  sent: 'send',
  shown: 'show',
  thrown: 'throw',
  woken: 'wake',
  written: 'write',
}
const ENDING = /(?<=.{4})(ications?|ations?|ators?|ate[ds]?|ating|ions?|ors?|ers?|ie[ds]|ing|ed|e?s|e|y|ly)$/
const ENDINGS = ['', 'e', 'ate', 'ator', 'ation', 'ion', 'or', 'y', 'ier', 'ication']

/** The other forms of a word, which stemming does not bring together: `validated`, `validation` and `validator`. */
export function formsOfWord(spelling: string): number[] {
  const word = spelling.toLowerCase()
  if (!/^[a-z]+$/.test(word)) return []
  const root = word.replace(ENDING, '')
  const forms = Object.hasOwn(PARTICIPLES, word)
    ? [PARTICIPLES[word]]
    : root.length < 5
      ? []
      : ENDINGS.map((end) => root + end)
  return termsOfText(forms.join(' '))
}

/** What a long word may be shortened to in a name, as `vet` or `cert`. */
export function abbreviationsOf(spelling: string): number[] {
  const lengths = /^[a-z]{8,}$/i.test(spelling) ? [3, 4, 5] : []
  return termsOfText(lengths.map((length) => spelling.slice(0, length).toLowerCase()).join(' '))
}

export function synonymsOf(term: number): number[] {
  return GROUPS.flatMap((group) => (group.includes(term) ? group.filter((other) => other !== term) : []))
}
