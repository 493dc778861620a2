import { appendTo } from '@codemap/core/internal'
import type { Corpus } from './clues.js'
import { isComment, namesIn } from './names.js'

/** Files that tools or translators keep up, and records of the past. */
const KEPT_ELSEWHERE = [
  /(^|\/)\d{4}-\d\d-\d\d[^/]*$/,
  /(^|\/)([^/]*[.-]lock(\.\w+)?|go\.sum|change(log|s)[^/]*|history\.\w+|news(\.\w+)?)$|(^|\/)release[-_]?notes\/|\.(svg|map|min\.\w+)$/i,
  /(^|\/)(locales?|langs?|i18n|l10n|translations?|localization)\/(.*\/)?(?!en([-_]US)?[./])[a-z]{2,3}([-_@][A-Za-z]{2,8}){0,2}(\/|\.\w+$)(?!(.*\/)?en([-_]US)?[./])/,
  /(^|\/)(migrations?|migrate|alembic\/versions|\w+_migrations)\/(.*\/)?[vV]?\d[^/]*$/,
]

/** Whether a change is ever expected to edit a file by hand. */
export function isEditable(path: string): boolean {
  return !KEPT_ELSEWHERE.some((pattern) => pattern.test(path))
}

/** One file's lines, and where each name is. */
export class Page {
  readonly lines: string[]
  private index?: Map<string, number[]>

  constructor(text: string) {
    this.lines = text.split('\n')
  }

  /** The indexes of the lines that have a name, by its key. Comments do not count. */
  linesWith(key: string): readonly number[] {
    if (!this.index) {
      this.index = new Map()
      for (const [at, line] of this.lines.entries())
        if (!isComment(line)) for (const name of namesIn(line)) appendTo(this.index, name.key, at)
    }
    return this.index.get(key) ?? []
  }

  has(key: string): boolean {
    return this.linesWith(key).length > 0
  }
}

/** A corpus without the files that nobody edits. Each file is read once, and each name looked up once. */
export class Pages {
  private readonly pages = new Map<string, Page>()
  private readonly holders = new Map<string, readonly string[]>()
  private readonly editable: ReadonlySet<string>

  constructor(readonly corpus: Corpus) {
    this.editable = new Set(corpus.paths.filter(isEditable))
  }

  filesWith(text: string): readonly string[] {
    const files = this.holders.get(text) ?? this.corpus.filesWith(text).filter((path) => this.editable.has(path))
    this.holders.set(text, files)
    return files
  }

  /** Makes `at` ready for these files. */
  async load(paths: Iterable<string>): Promise<void> {
    const unread = [...new Set(paths)].filter((path) => !this.pages.has(path))
    for (const { path, text } of await this.corpus.read(unread)) this.pages.set(path, new Page(text))
  }

  at(path: string): Page {
    return this.pages.get(path) ?? new Page('')
  }
}
