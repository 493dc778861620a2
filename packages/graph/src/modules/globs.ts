const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' }

/** Matches whole paths. It knows `*`, `**`, `?`, `{a,b}` and `@(a|b)`; any other sign stands for itself. */
export function globPattern(glob: string): RegExp {
  return new RegExp(`^${sourceOf(glob.replace(/(\*\*\/)+/g, '**/'))}$`)
}

function sourceOf(glob: string): string {
  return glob.replace(/\*\*\/|\*+|\{([^{}]*)\}|@?\(([^()]*\|[^()]*)\)|[^\w/]/g, (sign, braced, grouped) => {
    const choices: string[] | undefined = braced?.split(',') ?? grouped?.split('|')
    if (choices) return `(?:${choices.map(sourceOf).join('|')})`
    return WILDCARDS[sign.startsWith('***') ? '**' : sign] ?? `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`
  })
}

export function isGlob(text: string): boolean {
  return /[*{]/.test(text)
}
