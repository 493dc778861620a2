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
  'show display view render',
  'receive incoming arrive read',
  'favourite favorite star like love bookmark',
  'combine merge join',
  'pick select choose',
  'copy clone duplicate',
  'folder directory dir',
  'compress gzip deflate zip archive',
  'decompress gunzip inflate unzip decode',
  'refuse reject deny block',
  'clear reset invalidate expire evict',
  'suggest autocomplete complete',
  'sort order reorder',
  'produce generate build',
  'convert transform',
  'password credential',
  'administrator admin',
  'colour color',
  'fail error',
  'finish complete done',
  'mistype typo suggest',
  'delay wait backoff sleep',
  'disk file',
].map(termsOfText)

/** Verbs of two words, and other sayings that code has one word for. */
const PHRASES: [said: RegExp, names: string][] = [
  [/\b(sign|log)(s|ed|ing|ged|ging)? (me |them |us )?in(to)?\b/, 'login signin authenticate'],
  [/\b(sign|log)(s|ed|ing|ged|ging)? (me |them |us )?out\b/, 'logout signout'],
  [/\bsign(s|ed|ing)? up\b/, 'signup register registration'],
  [/\broll(s|ed|ing)? (\w+ ){0,2}back\b/, 'rollback restore revert'],
  [/\blook(s|ed|ing)? up\b/, 'lookup find'],
  [/\btim(es?|ed|ing) out\b/, 'timeout'],
  [/\bclean(s|ed|ing)? up\b/, 'cleanup'],
  [/\bback(s|ed|ing)? up\b/, 'backup'],
  [/\bshut(s|ting)? down\b/, 'shutdown'],
  [/\bcalls? back\b|\bcomes? back from\b/, 'callback'],
  [/\bsingle sign-on\b|\bopenid\b/, 'sso oidc oauth'],
  [/\b(two|multi)-factor\b|\bauthenticator\b/, 'mfa otp totp'],
  [/\bcommand line\b/, 'cli args'],
  [/\bregular expressions?\b/, 'regex regexp'],
  [/\bweb tokens?\b/, 'jwt'],
  [/\blanguage model\b/, 'llm'],
  [/\benvironment\b/, 'env'],
  [/\b(several|many|multiple) selected\b|\bat once\b/, 'bulk batch'],
  [/\bwithout (a )?reload(ing)?\b|\breal time\b/, 'socket websocket sse broadcast'],
  [/\bbackground\b/, 'job task worker'],
]

/** The names for the sayings of a question that start or end with a word of it. */
export function phrasesWith(spelling: string, question: string): number[] {
  const text = question.slice(0, 2000).toLowerCase()
  return PHRASES.flatMap(([said, names]) =>
    said
      .exec(text)?.[0]
      .split(/[ -]/)
      .find((word) => word.length > 3 && !/^(without|several|many)$/.test(word)) === spelling.toLowerCase()
      ? termsOfText(names)
      : [],
  )
}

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
