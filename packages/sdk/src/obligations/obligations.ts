/** Rules that a repository sets itself, as codemap.config.json holds them. Field names are a stored format. */
export interface Obligations {
  coChange?: readonly CoChangeRule[]
  completeness?: readonly CompletenessRule[]
}

/** A change to some files must come with a change to others. Each is a path, or a pattern as in .gitignore. */
export interface CoChangeRule {
  when: string
  /** Each of these must match a changed file. */
  also: string | readonly string[]
  /** Shown with a failure. */
  why?: string
}

/** Every required member of a type must appear in the code of some symbols. */
export interface CompletenessRule {
  /** Symbols or files, of which each must name every member. */
  in: string | readonly string[]
  /** An interface, class, struct, enum or union of strings, named as anywhere else. */
  type: string
  /** Members to let off. */
  except?: readonly string[]
  /** Also require the optional members. Default `false`. */
  optional?: boolean
  /** Shown with a failure. */
  why?: string
}

/** A broken obligation. */
export interface Failure {
  /** `stale-rule` is a rule that names something which is not there, and so could never fail. */
  kind: 'missing-change' | 'missing-member' | 'stale-rule'
  /** The file or pattern that did not change, the member that does not appear, or what a stale rule names. */
  missing: string
  /** The file that changed, or that lacks the member. */
  file?: string
  line?: number
  message: string
}

export function withWhy(message: string, { why }: { why?: string }): string {
  return why ? `${message} (${why})` : message
}
