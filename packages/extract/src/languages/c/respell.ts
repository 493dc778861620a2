/**
 * Macros are not expanded, and the grammars reject most that stand where an attribute might: `class EXPORT Till`,
 * `API int total(void)`, `int size_ GUARDED_BY(lock_);`. Those are told by their place, and hidden from the parser.
 *
 * @module
 */
import { blank } from '../../syntax/grammar.js'

const MACRO = '_{0,2}[A-Z][A-Z0-9_]{2,}\\b'
const ARGUMENTS = '\\((?:[^()\\n]|\\([^()\\n]*\\)){0,200}\\)'
const QUALIFIER =
  /^(static|extern|inline|const|volatile|virtual|explicit|friend|constexpr|consteval|typedef|register|mutable|_Noreturn|__inline(__)?)$/
const BUILT_IN = /^(void|char|short|int|long|float|double|signed|unsigned|bool|auto|struct|union|enum|class|typename)$/
const STATEMENT =
  /^(return|else|new|delete|throw|case|goto|do|if|while|for|switch|sizeof|operator|using|define|co_\w+)$/

const AFTER_KEYWORD = new RegExp(
  `\\b(class|struct|union)((?:\\s+${MACRO}(?:${ARGUMENTS})?){1,3})(?=\\s+(?!final\\b)[\\w:]+\\s*(?:final\\s*)?(:(?!:)|[{;]))`,
  'g',
)
const ALONE = new RegExp(
  `(?<=(?:^|[;{}]|\\*/|(?:#|//).{0,200})\\s{0,200}\\n)(?:[ \\t]*${MACRO}|${MACRO}${ARGUMENTS})(?=[ \\t]*\\n\\s*(?:\\w+[\\s:*&<]+[\\w*~]|#|/[/*]|$))`,
  'g',
)
const BEFORE_TYPE = new RegExp(
  `^([ \\t]*(?:static |inline |virtual )?)(${MACRO}(?:${ARGUMENTS})?)(?=\\s+(?:const )?(?:\\w+(?:::\\w+)+|\\w+(?=<))(?:<.{0,200}>)?[\\s*&]+[\\w:]+\\s*\\()`,
  'gm',
)
/** The words before the name of a function. */
const HEAD = /^[ \t]*(?:\w+\s{1,40}){1,7}\w+(?:[ \t]*[*&]+\s*(?:[A-Z_]{3,}\s+)?|\s+)(?=[\w:~]+\s*\()/gm
const TRAILING = new RegExp(
  `(?<=[\\w)\\]])(?:\\s+${MACRO}(?:${ARGUMENTS})?){1,3}(?=\\s*(?:[;{]|=[^=]|override\\b))`,
  'g',
)
/** CUDA's qualifiers, and the grid between a kernel's name and its arguments. */
const CUDA = new RegExp(
  `\\b__(global|device|host|shared|constant|managed|forceinline|noinline)__\\b|\\b__(launch_bounds|align)__${ARGUMENTS}|(?<=[\\w>]\\s{0,40})<<<[^;<][^;]{0,300}?>>>(?=\\s*\\()`,
  'g',
)
/** How far back the start of a declaration is looked for. */
const LOOK_BACK = 600

export function blankMacros(text: string): string {
  return text
    .replace(CUDA, blank)
    .replace(AFTER_KEYWORD, (whole, keyword, macros, next) =>
      next === ';' && keyword !== 'class' ? whole : keyword + blank(macros),
    )
    .replace(ALONE, blank)
    .replace(/\b__((maybe_|always_)?unused|user|init|exit|iomem|force|must_check)\b/g, blank)
    .replace(BEFORE_TYPE, (_, before, macro) => before + blank(macro))
    .replace(TRAILING, (macros, index, all) =>
      endsDeclarator(all.slice(Math.max(0, index - LOOK_BACK), index), macros) ? blank(macros) : macros,
    )
    .replace(HEAD, withOneType)
}

/** Of several words that might each be the type, the last that does not look like a macro is. */
function withOneType(head: string): string {
  const words: string[] = head.match(/\w+/g) ?? []
  if (words.some((word) => STATEMENT.test(word) || /^\d/.test(word))) return head
  const isTag = (index: number): boolean => /^(struct|union|enum|class|typename)$/.test(words[index - 1] ?? '')
  const others = words.filter((word, index) => !QUALIFIER.test(word) && !BUILT_IN.test(word) && !isTag(index))
  const type = words.some((word) => BUILT_IN.test(word))
    ? undefined
    : (others.findLast((word) => /[a-z]/.test(word)) ?? others[0])
  return head.replace(/\w+/g, (word) => (word !== type && others.includes(word) ? blank(word) : word))
}

/** Whether `before` ends in a function's parameters or a field's name, and not in a condition, a cast or a type. */
function endsDeclarator(before: string, macros: string): boolean {
  const code = before.replace(/(\s+(const|noexcept|override|final))+$/, '')
  if (/(\/\/|#).*$/.test(code.slice(code.lastIndexOf('\n') + 1))) return false
  if (!code.endsWith(')')) {
    const [, type, name] = /(\w+|[>*&])[\s*&]*?\b([a-z]\w*)(?:\[\w*\])?$/.exec(code.slice(-120)) ?? []
    if (!name || !macros.includes('(') || [QUALIFIER, BUILT_IN, STATEMENT].some((words) => words.test(name)))
      return false
    return (
      name.endsWith('_') ||
      /\* ?const \w+$/.test(code.slice(-120)) ||
      (!QUALIFIER.test(type) && !/^(struct|union|enum|class|[*&])$/.test(type))
    )
  }
  let open = code.length - 1
  for (let depth = 1; depth > 0 && open > 0; ) depth += code[--open] === ')' ? 1 : code[open] === '(' ? -1 : 0
  const name = /\w+(?=\s*$)/.exec(code.slice(Math.max(0, open - 80), open))?.[0]
  return name !== undefined && !STATEMENT.test(name) && /[a-z]/.test(name) && name !== 'constexpr'
}
