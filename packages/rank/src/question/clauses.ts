/** Reads a question as a trigger and an outcome: "when I click Save" and "how does the row get stored". */

export interface Clauses {
  trigger: string
  outcome: string
  /** A person sets it off, from a screen. */
  isByHand: boolean
  /** It asks about the server alone, or about what nobody sets off. */
  isBehindScreen: boolean
  /** Its outcome is something that a person sees. */
  endsOnScreen: boolean
}

const CONDITION = /\b(?:when(?:ever)?|after|once|if|while)\b(.*?)(?=[,:;?]|\. |\b(?:how|what|where)\b|$)/is
const LEADS_TO =
  /\b(?:ends? up|leads? to|reach(?:es)?|becomes?|turn(?:s|ed)? into|gets?|makes? it|results? in|causes?|triggers?)\b/i
const BY_HAND =
  /\b(click|press|tap|submit|button|form|dialog|menu|drag|drop|screen|editor|web (UI|page)|on the page|type in)|(^|\b(when|after|while|if|as) )(I|we)\b/i
const SEEN = /\b(browser|tabs?|screen|UI|dashboard|appears?|shows? up|displayed|refresh|reload|in real time|live)\b/i
/** A setting is changed in a file, and not on a screen. */
const SETS = /\b(environment|config(uration)?( file)?|command line)\b|\.env\b|\b[A-Z]+_[A-Z_]+\b/
const BEHIND_SCREEN = /\b(server|back ?end|API|worker|schedul\w+|cron|script)\b/i

export function clausesOf(question: string): Clauses {
  const [trigger, outcome] = split(question)
  const isBehindScreen = BEHIND_SCREEN.test(question)
  return {
    trigger,
    outcome,
    isByHand: !isBehindScreen && BY_HAND.test(question) && !SETS.test(trigger),
    isBehindScreen,
    endsOnScreen: SEEN.test(outcome),
  }
}

function split(question: string): [trigger: string, outcome: string] {
  const [whole, condition] = CONDITION.exec(question) ?? []
  if (whole && condition.trim() !== '') return [condition, question.replace(whole, ' ')]
  // "I drop a file on the page. How is it stored?"
  const [, story, asked] = /^(.+?[.:])\s+((?:how|what|where)\b.*)$/is.exec(question) ?? []
  if (story) return [story, asked]
  const at = LEADS_TO.exec(question)?.index
  if (at !== undefined) return [question.slice(0, at), question.slice(at)]
  const words = question.split(/\s+/)
  const half = Math.ceil(words.length / 2)
  return [words.slice(0, half).join(' '), words.slice(half).join(' ')]
}
