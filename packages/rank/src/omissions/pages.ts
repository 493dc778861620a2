import { appendTo, filesHolding } from '@codemap/core/internal'
import { isEditable } from '../conventions/kept-files.js'
import type { Corpus } from './clues.js'
import { isComment, namesIn } from './names.js'

/** One file's lines, and where each name is. */
export class Page {
  readonly lines: string[]
  private index?: Map<string, number[]>
  private readonly found = new WeakMap<object, unknown>()

  constructor(readonly text: string) {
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

  /** What `find` says of this page and a subject, which is worked out once. */
  once<Found>(subject: object, find: () => Found): Found {
    if (!this.found.has(subject)) this.found.set(subject, find())
    return this.found.get(subject) as Found
  }

  has(key: string): boolean {
    return this.linesWith(key).length > 0
  }
}

/** Pages last as long as the index that they were read under. */
const known = new WeakMap<Corpus['words'], Map<string, Page>>()

/** A corpus without the files that nobody edits. Each file is read once. */
export class Pages {
  private readonly pages = new Map<string, Page>()

  constructor(readonly corpus: Corpus) {}

  filesWith(text: string): readonly string[] {
    return filesHolding(this.corpus.words, text).filter(isEditable)
  }

  /** Makes `at` ready for these files. */
  async load(paths: Iterable<string>): Promise<void> {
    const unread = [...new Set(paths)].filter((path) => !this.pages.has(path))
    const earlier = known.get(this.corpus.words) ?? new Map<string, Page>()
    known.set(this.corpus.words, earlier)
    for (const { path, text } of await this.corpus.read(unread)) {
      if (earlier.get(path)?.text !== text) earlier.set(path, new Page(text))
      this.pages.set(path, earlier.get(path) as Page)
    }
  }

  at(path: string): Page {
    return this.pages.get(path) ?? new Page('')
  }
}
