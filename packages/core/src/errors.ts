/** What went wrong, for programs. Codes are stable; messages are for people and may change. */
export type CodemapErrorCode =
  | 'invalid-argument'
  | 'invalid-root'
  | 'invalid-config'
  | 'invalid-export'
  | 'invalid-overlay'
  | 'index-damaged'
  | 'unknown-path'
  | 'unknown-symbol'
  | 'ambiguous-symbol'
  | 'history-unreadable'
  | 'missing-assets'
  | 'closed'

/** The error that codemap throws for a call that cannot be answered. Bad source never throws: it is a `Diagnostic`. */
export class CodemapError extends Error {
  override readonly name = 'CodemapError'
  readonly code: CodemapErrorCode
  /** Ids or paths to try instead: the matches of an ambiguous name, or suggestions for an unknown one. */
  readonly candidates: string[]

  constructor(code: CodemapErrorCode, message: string, details: { candidates?: string[]; cause?: unknown } = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause })
    this.code = code
    this.candidates = details.candidates ?? []
  }
}
