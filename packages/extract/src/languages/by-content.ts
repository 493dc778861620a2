/** The languages of files whose names do not tell: scripts with no extension, and extensions that several share. */

/** By extension: the programs that a `#!` line may name, without their versions. */
const INTERPRETERS: Record<string, RegExp> = {
  '.py': /^(python|pypy|uv|pipx)$/,
  '.js': /^(node|nodejs|zx)$/,
  '.ts': /^(deno|bun|tsx|ts-node(-\w+)?)$/,
  '.rb': /^(ruby|jruby)$/,
  '.php': /^php(-cgi)?$/,
  '.sh': /^(sh|bash|dash|ash|ksh|zsh)$/,
  '.lua': /^(lua|luajit)$/,
  '.exs': /^elixir$/,
  '.kts': /^kotlin$/,
  '.java': /^(java|jbang)$/,
  '.scala': /^scala(-cli)?$/,
  '.swift': /^swift$/,
  '.dart': /^dart$/,
  '.rs': /^(rust-script|cargo)$/,
}
/** No extension, or one of Drupal's, of a CGI program, or of a file to include. */
const UNTELLING = /(^|\/)[^./]+$|\.(inc|module|install|theme|profile|engine|test|cgi|fcgi|command)$/i
const RUBY_NAME = /(^|\/)(Rakefile|Capfile|Guardfile|Thorfile|Fastfile)$/
/** It is looked for in this many characters, which is room for a licence. */
const START = 4000

/** Whether a file may be source although its extension names no language. */
export function mayBeSource(path: string): boolean {
  return UNTELLING.test(path)
}

/** The usual extension of such a file's language, if its name or its text shows one. */
export function extensionByContent(path: string, text: string): string | undefined {
  if (!mayBeSource(path)) return undefined
  if (RUBY_NAME.test(path)) return '.rb'
  const start = text.slice(0, START).replace(/^\ufeff/, '')
  if (start.startsWith('#!')) return extensionByInterpreter(start.slice(2).split(/[\r\n]/)[0])
  if (/^\s*<\?php\b/.test(start)) return '.php'
  if (!/\.inc$/i.test(path)) return undefined
  // Assemblers and Pascal have `.inc` files too, and the former use C's preprocessor.
  const isC = /^[ \t]*#[ \t]*(include|define|ifn?def|pragma)\b/m.test(start) && /[;{]$/m.test(start)
  return isC && !/^\s*\.(macro|text|section|globl)\b/m.test(start) ? '.h' : undefined
}

function extensionByInterpreter(line: string): string | undefined {
  // `env`, its flags and its settings come before the program, as may a runner of packages.
  const program = line
    .split(/\s+/)
    .filter((word) => !/^(-|\w+=|$)/.test(word))
    .map((word) => word.replace(/^.*[\\/]|[\d.]*(\.exe)?$/g, ''))
    .find((word) => !/^(env|npx|pnpm|yarn|bundle|exec|busybox)$/.test(word))
  return Object.keys(INTERPRETERS).find((extension) => INTERPRETERS[extension].test(program ?? ''))
}
