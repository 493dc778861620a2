/** Files as keys: by a path, by its distinctive ending, or for a template by its name below a folder of templates. */
import { type CodeNode, formatId } from '@codemap/core'
import { appendTo, barePath, Cue, checkHash, hashText, normalizePath, splitWords } from '@codemap/core/internal'
import { baseNameOf } from '../folders.js'
import { best, type Match, nearest } from './match.js'
import type { TextLayer } from './text-layer.js'

/** One way to name a file. */
interface Form {
  key: string
  path: string
  /** What the key leaves out at the start of the path. */
  folder: string
  hasEnding: boolean
}

/** The folders from which frameworks look for templates and for static files. */
const ROOT =
  /(^|\/)(templates?|views?|layouts?|partials|_includes|_layouts|pages|shared|static|public|assets|wwwroot|resources|webapp|jinja2)\/$/i
/** A template may have a form for each format, such as a mail's HTML and text. */
const MOST_FILES = 3

export class PathKeys {
  /** The forms of the files that are not source, and of templates. */
  private readonly byHash = new Map<number, Form[]>()
  private sourcesByName?: Map<string, string[]>

  constructor(private readonly layer: TextLayer) {
    for (const [path, { header }] of layer.texts)
      if (header.template || !layer.code.views.has(path))
        for (const form of formsOf(path, header.template)) appendTo(this.byHash, hashText(form.key), form)
  }

  /** For what a reader knows to be a path. */
  match(written: string, from: string): Match | undefined {
    const path = written.replace(/[?#].*/, '')
    const key = barePath(path)
    const forms = [...(this.byHash.get(hashText(key)) ?? []), ...this.sourceForms(key)].filter(
      (form) => form.key === key,
    )
    const beside = normalizePath(`${from}/../${path}`)
    const isBeside = (form: Form): boolean => !path.startsWith('/') && form.folder + key === beside
    const others = forms.filter((form) => form.path !== from)
    const isTemplate = this.isTemplate(from)
    const tiers = path.startsWith('.')
      ? [others.filter(isBeside)]
      : [
          isTemplate ? others.filter(({ folder }) => ROOT.test(folder)) : [],
          others.filter(isBeside),
          others.filter(({ folder }) => folder === '' || ROOT.test(folder)),
        ]
    const certain = tiers.find(({ length }) => length > 0)
    if (certain) return this.choose(certain, from, true)
    const isTelling = isTemplate && !path.startsWith('.') && others.length === 1
    return isTelling ? this.choose(others, from, false) : undefined
  }

  /** For a string that could be anything. */
  matchValue(hash: number, check: number, cues: number, from: string): Match | undefined {
    const forms = this.byHash.get(hash)?.filter(({ key, path }) => checkHash(key) === check && path !== from)
    if (!forms || cues & (Cue.message | Cue.setting)) return undefined
    const own = from.slice(0, from.lastIndexOf('/') + 1)
    const isLikely = ({ key, path, folder, hasEnding }: Form): boolean => {
      const isNested = key.includes('/') || (!hasEnding && key.includes('.'))
      if (cues & Cue.relative) return hasEnding && (isNested || own.startsWith(folder))
      if (!this.isTemplate(path))
        return hasEnding && (isNested || folder === own || (forms.length === 1 && splitWords(key).length > 2))
      if (hasEnding) return isNested || folder === own || ROOT.test(folder) || (cues & Cue.path) !== 0
      if (cues & Cue.path) return ROOT.test(folder)
      // `/beds/new` is a URL, and `shop.bed` a model, but for the templates that are code and are named as code is.
      return (
        ROOT.test(folder) &&
        isNested &&
        !(cues & Cue.absolute) &&
        (key.includes('/') || this.layer.code.views.has(path))
      )
    }
    const likely = best(forms.filter(isLikely), ({ folder }) =>
      Number(cues & Cue.relative ? folder === own : ROOT.test(folder)),
    )
    return likely.length > 0
      ? this.choose(likely, from, (cues & Cue.path) !== 0 && this.isTemplate(likely[0].path))
      : undefined
  }

  private choose(forms: Form[], from: string, isCertain: boolean): Match | undefined {
    const written = best(forms, ({ path }) => Number(this.fileAt(path).role === this.fileAt(from).role))
    const chosen = nearest(written, ({ path }) => path, from)
    if (chosen.length > MOST_FILES || chosen.some(({ folder }) => folder !== chosen[0].folder)) return undefined
    return {
      space: 'path',
      key: chosen[0].key,
      nodes: [...new Set(chosen.map(({ path }) => this.fileAt(path)))],
      isCertain,
    }
  }

  private sourceForms(key: string): Form[] {
    if (!this.sourcesByName) {
      this.sourcesByName = new Map()
      for (const { path } of this.layer.code.sources) appendTo(this.sourcesByName, baseNameOf(path), path)
    }
    return (this.sourcesByName.get(baseNameOf(key)) ?? []).flatMap((path) => formsOf(path))
  }

  private isTemplate(path: string): boolean {
    return this.layer.texts.get(path)?.header.template === true
  }

  private fileAt(path: string): CodeNode {
    return this.layer.fileNode(path) ?? (this.layer.code.node(formatId(path)) as CodeNode)
  }
}

/** `a/_row.html.erb` is also `_row.html.erb`, and as a template `a/row`, `a.row`, `row.html` and so on. */
function formsOf(path: string, isTemplate = false): Form[] {
  const folders = path.split('/')
  const name = folders.pop() as string
  const isPartial = isTemplate || /\.(s[ac]ss|less)$/.test(name)
  const stem = name.replace(/(?<=.)\..*/, '')
  const names = isPartial ? [name, name.replace(/(?<=\.\w+)\.\w+$/, ''), stem] : [name]
  const forms: Form[] = []
  for (const own of new Set([...names, ...(isPartial ? names.map((each) => each.replace(/^_/, '')) : [])])) {
    const hasEnding = own.includes('.') || !isPartial
    for (let depth = 0, folder = ''; depth <= folders.length; folder += `${folders[depth++]}/`) {
      const key = [...folders.slice(depth), own].join('/')
      forms.push({ key, path, folder, hasEnding: hasEnding && key.includes('.') })
      if (isTemplate && !hasEnding && depth < folders.length)
        forms.push({ key: key.replaceAll('/', '.'), path, folder, hasEnding })
    }
  }
  return forms
}
